"""Finding the stale lines. Only pages that hold one of the names are read."""

import re
from collections.abc import Iterator, Sequence

from byleave.code.pages import Page, parse_page, visible_lines
from byleave.code.paths import is_source
from byleave.code.workspace import Workspace
from byleave.core.file_text import split_lines
from byleave.core.text import shorten
from byleave.docs.paths import is_doc_path, tells_the_past
from byleave.docs.result import StaleLine
from byleave.docs.stale.gone import Gone
from byleave.docs.stale.meaning import may_mean, means
from byleave.docs.stale.mentions import mentions

_COMMENT = re.compile(r"\s*(#|//|/?\*|>>>)")
_MAX_TEXT = 300


def stale_lines(workspace: Workspace, gone: Sequence[Gone]) -> list[StaleLine]:
    if not gone:
        return []
    words = {each.word for each in gone}
    texts = {path: text for path, text in _pages(workspace) if any(w in text for w in words)}
    words = {word for word in words if any(word in text for text in texts.values())}
    source = "\n".join(
        match.text
        for match in workspace.after.grep(words)
        if is_source(match.path) and not _COMMENT.match(match.text)
    )
    left = set(re.findall(r"\w+", source))
    stale: dict[tuple[str, int, str], StaleLine] = {}
    for path, text in texts.items():
        for each in _in_page(workspace, path, text, [g for g in gone if g.word in text], left):
            stale.setdefault((path, each.line, each.name), each)
    return [stale[key] for key in sorted(stale)]


def _pages(workspace: Workspace) -> Iterator[tuple[str, str]]:
    tree, config = workspace.after, workspace.config
    paths = [path for path in tree.files if is_doc_path(path, config) and not tells_the_past(path)]
    tree.prefetch(paths)
    return ((path, tree.text(path) or "") for path in paths)


def _in_page(
    workspace: Workspace, path: str, text: str, gone: Sequence[Gone], left: set[str]
) -> Iterator[StaleLine]:
    page: Page | None = None
    masked: list[str] = []
    lines = visible_lines(text)
    for each in gone:
        whole = re.compile(rf"(?<!\w){re.escape(each.word)}(?!\w)")
        numbers = [n for n, line in enumerate(lines, 1) if each.word in line and whole.search(line)]
        if not numbers:
            continue
        page, unique = page or parse_page(path, text), each.word not in left
        found = [mention for number in numbers for mention in mentions(page, number, each.word)]
        stale = {mention.line for mention in found if means(mention, each, unique)}
        if stale and unique:
            stale |= {mention.line for mention in found if may_mean(mention, each)}
        for number in stale:
            masked = masked or split_lines(workspace.mask(text, path))
            shown = shorten("".join(masked[number - 1 : number]).strip(), _MAX_TEXT)
            name, replacement = _fix(each, page.lines[number - 1])
            yield StaleLine(
                path, number, each.symbol, name, replacement, shown, workspace.mask(each.cause)
            )


def _fix(gone: Gone, line: str) -> tuple[str, str | None]:
    """The stale words and their replacement. After a move, it is the old owner that is stale."""
    if gone.role != "moved":
        return gone.word, gone.replacement
    for owner in sorted(gone.owners, key=len, reverse=True):
        for form in ("{}." + gone.word, "{} import " + gone.word):
            old = form.format(owner)
            if re.search(rf"(?<![\w.]){re.escape(old)}(?![\w,])", line):
                return old, form.format(gone.replacement)
    return gone.word, None
