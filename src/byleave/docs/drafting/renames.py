"""Mending stale lines where the change says what the new words are."""

import re
from collections.abc import Iterable

from byleave.code.edits.model import FileEdit
from byleave.docs.drafting.draft import Unmended
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup
from byleave.docs.result import StaleLine


def mend_stale(editor: DraftEditor, stale: Iterable[StaleLine]) -> list[Unmended]:
    """Comes before any other edit, and keeps every line's number."""
    return [Unmended(one.path, one.line, one.symbol) for one in stale if not _mend(editor, one)]


def _mend(editor: DraftEditor, stale: StaleLine) -> bool:
    lines, at = editor.lines(stale.path), stale.line - 1
    if not stale.replacement or at >= len(lines):
        return False
    page = Markup(stale.path, lines)
    new = [renamed(lines[at], stale.name, stale.replacement)]
    if new[0] == lines[at]:
        return False
    start = at
    for heading in page.headings:
        if heading.start <= at < heading.body - 1:
            start = heading.start
            new = page.heading(new[0].strip(), heading.level)
    reason = f"`{stale.name}` is now `{stale.replacement}`"
    edit = FileEdit(start, tuple(lines[start : start + len(new)]), tuple(new), "rename", reason)
    return editor.apply(stale.path, edit)


def renamed(line: str, old: str, new: str) -> str:
    """A name that is also a plain word stays where the line uses it as one."""
    tail = r"(?![\w-])" if old.startswith("-") else r"(?!\w)"
    head = r"(?<![\w-])" if old.startswith("-") else r"(?<!\w)"
    links = [link.span() for link in re.finditer(r"https?://\S+|\]\([^)#]*", line)]
    spans = [span.span() for span in re.finditer(r"(`+).+?\1", line)]
    found = [m for m in re.finditer(head + re.escape(old) + tail, line) if not _in(m, links)]
    as_code = [
        word
        for word in found
        if _in(word, spans)
        or line[: word.start()].endswith(".")
        or re.match(r"\(|=(?!=)", line[word.end() :])
    ]
    # `timeout=timeout` passes the caller's own variable.
    keywords = [word for word in as_code if re.match(r"=(?!=)", line[word.end() :])]
    chosen = keywords or (as_code if as_code and old.isalpha() and old.islower() else found)
    for word in reversed(chosen):
        line = line[: word.start()] + new + line[word.end() :]
    return line


def _in(word: re.Match[str], spans: list[tuple[int, int]]) -> bool:
    return any(start <= word.start() < stop for start, stop in spans)
