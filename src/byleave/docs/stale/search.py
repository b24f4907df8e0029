"""Finding the stale lines. Only pages that hold one of the names are parsed."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from byleave.code.manifests.reader import read_manifest
from byleave.code.pages import Page, as_read, parse_page, visible_lines
from byleave.code.paths import MOSTLY_SOURCE, is_example, is_man_page, is_prose, is_source, is_test
from byleave.code.workspace import Workspace
from byleave.core.file_text import split_lines
from byleave.core.text import shorten
from byleave.docs.names import COMMENT
from byleave.docs.paths import is_doc_path, tells_the_past
from byleave.docs.result import StaleLine
from byleave.docs.stale.files import pointers_to
from byleave.docs.stale.gone import Gone
from byleave.docs.stale.meaning import Namesakes, may_mean, means, speaks_of_the_past
from byleave.docs.stale.mentions import Mention, mentions

_MAX_TEXT = 300
_MANIFESTS = ("pyproject.toml", "package.json")


def stale_lines(workspace: Workspace, gone: Sequence[Gone]) -> list[StaleLine]:
    texts = current_pages(workspace)
    words = {one.word for one in gone if any(one.word in text for text in texts.values())}
    source = "\n".join(
        text
        for path, _, text in workspace.after.grep(words, globs=MOSTLY_SOURCE)
        if not (is_prose(path) or is_test(path) or is_example(path) or COMMENT.match(text))
    )
    left = set(re.findall(r"\w+", source))
    found = [*naming(workspace, texts, [one for one in gone if one.word in words], left)]
    return shown(workspace, [*found, *_pointing(workspace, texts)])


def current_pages(workspace: Workspace) -> dict[str, str]:
    """The texts of all the pages that describe the present."""
    tree, config = workspace.after, workspace.config
    paths = [path for path in tree.files if is_doc_path(path, config) and not tells_the_past(path)]
    tree.prefetch(paths)
    return {path: as_read(path, tree.text(path) or "") for path in paths}


def shown(workspace: Workspace, found: Sequence[StaleLine]) -> list[StaleLine]:
    """Each once and in order, with its line's text, masked."""
    firsts = {(one.path, one.line, one.name): one for one in reversed(found)}
    mask = cache(workspace.mask)
    lines = {
        path: split_lines(workspace.mask(workspace.after.text(path) or "", path))
        for path in {one.path for one in found}
    }
    return [
        replace(
            one,
            text=shorten("".join(lines[one.path][one.line - 1 : one.line]).strip(), _MAX_TEXT),
            name=mask(one.name),
            symbol=mask(one.symbol),
            cause=mask(one.cause),
        )
        for _, one in sorted(firsts.items())
    ]


def naming(
    workspace: Workspace, texts: Mapping[str, str], gone: Sequence[Gone], left: set[str]
) -> Iterator[StaleLine]:
    """`left` are the words that the source still has."""
    ours = _own_names(workspace) if gone else set()
    namesakes: dict[str, list[Gone]] = {}
    for one in gone:
        namesakes.setdefault(one.word, []).append(one)
    groups = [Namesakes(word, alike, word not in left) for word, alike in namesakes.items()]
    for path, text in texts.items():
        if here := [one for one in groups if one.word in text]:
            page, lines = parse_page(path, text), visible_lines(text)
            yield from (stale for one in here for stale in _in_page(page, lines, one, ours))


def _own_names(workspace: Workspace) -> set[str]:
    """The words that may be the project's commands or packages."""
    tree = workspace.after
    manifests = (read_manifest(p, tree.text(p) or "") for p in _MANIFESTS if p in tree)
    commands = [name for manifest in manifests if manifest for name in manifest.commands]
    paths = (
        posixpath.splitext(path)[0] for path in tree.files if is_source(path) or is_man_page(path)
    )
    name = re.split(r"[/\\]", workspace.change.repository)[-1]
    return set(re.findall(r"\w+", " ".join([name, *commands, *paths]).lower()))


def _in_page(
    page: Page, lines: Sequence[str], namesakes: Namesakes, ours: set[str]
) -> Iterator[StaleLine]:
    word, unique = namesakes.word, namesakes.unique
    numbers = (number for number, line in enumerate(lines, 1) if word in line)
    everywhere = [mention for number in numbers for mention in mentions(page, number, word)]
    for each, found in namesakes.with_candidates(everywhere):
        meant = [(mention.line, means(mention, each, unique, ours)) for mention in found]
        stale = {line for line, is_meant in meant if is_meant}
        # Beside a namesake, replacing the word would change both.
        mixed = {line for line, is_meant in meant if not (is_meant or each.owners)}
        if stale and unique:
            stale |= {mention.line for mention in found if may_mean(mention, each)}
        for number in stale:
            name, replacement = _fix(each, page.lines[number - 1])
            replacement = None if number in mixed else replacement
            yield StaleLine(page.path, number, each.symbol, name, replacement, "", each.cause)


def _pointing(workspace: Workspace, texts: Mapping[str, str]) -> Iterator[StaleLine]:
    moves = {
        file.old_path: file.path if file.kind == "renamed" else None
        for file in workspace.files.values()
        if file.kind in ("renamed", "deleted") and file.old_path not in workspace.after
    }
    names = set(map(posixpath.basename, moves))
    for path, text in texts.items() if moves else ():
        if names.isdisjoint(word.rstrip(".") for word in re.findall(r"[\w.@-]+", text)):
            continue
        page = parse_page(path, text)
        for line, written, old, replacement in pointers_to(moves, path, text):
            cause = f"`{old}` was " + (f"moved to `{moves[old]}`" if moves[old] else "deleted")
            if not speaks_of_the_past(Mention(page, line, 0, 0)):
                yield StaleLine(path, line, old, written, replacement, "", cause, "path")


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
