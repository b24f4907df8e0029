"""Mending the stale lines whose fix is certain: a new name, or an entry for what is gone."""

import re
from collections.abc import Iterable, Sequence

from byleave.code.edits.model import FileEdit
from byleave.code.pages import markup_of
from byleave.docs.drafting.draft import Unmended
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup
from byleave.docs.drafting.outline import Heading
from byleave.docs.names import is_coined
from byleave.docs.result import StaleLine

_MAY_BE_PAST = re.compile(r"\b(was|were|introduced|([Ii]n|[Ss]ince|[Vv]ersion) v?\d+\.[\dx])")
_ENTRY = (
    r"\s*(?:[-*+]|\|) *\**(`+)(?:-\w, )?(?:[\w.]+\.)?{}(?:[(=][^`]*| <?\w+>?)?\1\**"
    r"(?: *[-:|\u2013\u2014]|$)"
)
"""A list item or a row that is about one name."""


def mend_stale(editor: DraftEditor, stale: Iterable[StaleLine]) -> list[Unmended]:
    """The lines that are left. It comes before any other edit."""
    pages: dict[str, dict[int, list[StaleLine]]] = {}
    for one in stale:
        pages.setdefault(one.path, {}).setdefault(one.line - 1, []).append(one)
    left = []
    for path, lines in pages.items():
        page = Markup(path, editor.lines(path))
        titles = {at: one for one in page.headings for at in range(one.start, one.body - 1)}
        edits = (_edit(page, at, its, titles.get(at)) for at, its in sorted(lines.items()))
        made = editor.apply_together(path, list(filter(None, edits)))
        done = {at: edit for edit in made for at in range(edit.start, edit.stop)}
        left += [
            Unmended(path, one.line, one.symbol)
            for at, its in lines.items()
            for one in its
            if at not in done or (done[at].new and not one.replacement)
        ]
    return left


def _edit(
    page: Markup, at: int, stale: Sequence[StaleLine], title: Heading | None
) -> FileEdit | None:
    if at >= len(page.lines):
        return None
    line = page.lines[at]
    # A row that names other things may be their only description.
    names = [span for span in re.findall(r"`(\w+)`", line) if is_coined(span)]
    is_shared = line.lstrip().startswith("|") and (page.rst or len(names) > 1)
    for one in stale if not is_shared else ():
        is_entry = re.match(_ENTRY.format(re.escape(one.name)), line)
        if is_entry and one.kind == "name" and not one.replacement:
            old = tuple(page.lines[at : page.end_of_item(at)])
            if len(old) == 1 or not any(re.match(r"\s*[-*+] ", below) for below in old[1:]):
                return FileEdit(at, old, (), "removal", f"`{one.name}` is gone")
    if _MAY_BE_PAST.search(line):
        return None
    reasons = []
    for one in (one for one in stale if one.replacement):
        line = _mended(page, line, one)
        reasons.append(f"`{one.name}` is now `{one.replacement}`")
    if line == page.lines[at]:
        return None
    start, new = (title.start, page.heading(line.strip(), title.level)) if title else (at, [line])
    old = tuple(page.lines[start : start + len(new)])
    return FileEdit(start, old, tuple(new), "rename", ", ".join(reasons))


def _mended(page: Markup, line: str, stale: StaleLine) -> str:
    old, new = stale.name, stale.replacement or ""
    if stale.kind != "name":
        return re.sub(rf"(?<![\w./-]){re.escape(old)}(?![\w/-]|\.\w)", lambda _: new, line)
    if markup_of(page.path) == "man" and old not in line:
        escaped = re.escape(old.replace("-", r"\-"))
        return re.sub(rf"{escaped}(?![\w-]|\\-)", lambda _: new.replace("-", r"\-"), line)
    return renamed(line, old, new)


def renamed(line: str, old: str, new: str) -> str:
    """A name that is also a plain word stays where the line uses it as one."""
    tail = r"(?![\w-])" if old.startswith("-") else r"(?!\w)"
    head = r"(?<![\w-])" if old.startswith("-") else r"(?<!\w)"
    links, spans = _covered(r"https?://\S+|\]\([^)#]*", line), _covered(r"(`{1,9}).+?\1", line)
    word = re.compile(head + re.escape(old) + tail)
    found = {one.start() for one in word.finditer(line)} - links
    # `timeout=timeout` passes the caller's own variable.
    keywords = {at for at in found if re.match(r"=(?!=)", line[at + len(old) : at + len(old) + 2])}
    as_code = {
        at
        for at in found
        if at in spans or line[at - 1 : at] == "." or line.startswith("(", at + len(old))
    }
    chosen = keywords or (as_code if as_code and old.isalpha() and old.islower() else found)
    return word.sub(lambda one: new if one.start() in chosen else old, line)


def _covered(pattern: str, line: str) -> set[int]:
    return {at for found in re.finditer(pattern, line) for at in range(*found.span())}
