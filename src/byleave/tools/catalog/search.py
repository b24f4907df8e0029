"""Searching a repository by content or by file name."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from byleave.code.workspace import Workspace
from byleave.core.errors import InputError
from byleave.core.globs import compile_globs
from byleave.core.text import plural
from byleave.tools.paging import Offset, Paged, page
from byleave.tools.reading import masked_lines, open_to_show, tidy_path
from byleave.tools.session import Session
from byleave.tools.tool import ChangeName, Repo, tool

_MAX_FILE_BYTES = 2_000_000
_EXCERPT_CHARS = 240


@dataclass(frozen=True)
class Match:
    path: str
    line: int | None = None
    text: str | None = None


@dataclass(frozen=True)
class Matches(Paged):
    matches: list[Match]
    note: str | None


@tool("code")
def search_code(
    session: Session,
    query: Annotated[str, Meta(description="Literal text; lower case matches any case")] = "",
    path: Annotated[str, Meta(description="Glob or part of a path")] = "",
    offset: Offset = 0,
    repo: Repo = "",
    change: ChangeName = "",
) -> Matches:
    """Finds lines after the change. With only path, finds files by name."""
    if not (query.strip() or path):
        raise InputError("Give query to search the content, or path to find files by name.")
    with open_to_show(session, repo, change) as workspace:
        paths = _named(list(workspace.after.files), path)
        large: set[str] = set()
        if query.strip():
            large = _too_large(workspace, paths)
            found = _lines(session, workspace, [p for p in paths if p not in large], query)
            shown = page(found, offset, session.page_tokens, "matches")
        else:
            shown = page([Match(each) for each in paths], offset, session.page_tokens, "files")
    left_out = [shown.left_out] if shown.left_out else []
    if large:
        left_out.append(f"Not searched: {plural(len(large), 'file')} over 2 MB, as {min(large)}.")
    note = "No line matches; try a shorter query, on one line and not a regular expression."
    if not paths:
        note = "No file matches path; try part of a name, or a glob such as *.py."
    return Matches(
        shown.items,
        None if shown.items else note,
        next_offset=shown.next_offset,
        left_out=" ".join(left_out) or None,
    )


def _named(paths: list[str], pattern: str) -> list[str]:
    pattern = tidy_path(pattern).lower()
    if pattern in ("", ".", "/"):
        return paths
    if literal := [path for path in paths if pattern in path.lower()]:
        return literal
    try:
        matches = compile_globs((pattern,))
    except ValueError as error:
        raise InputError("path is not a glob; write it like src/**/*.py.") from error
    return [path for path in paths if matches(path.lower())]


def _too_large(workspace: Workspace, paths: list[str]) -> set[str]:
    oids = workspace.after.files
    workspace.after.prefetch(paths)
    sizes = workspace.repository.sizes(oids[path] for path in paths)
    return {path for path in paths if sizes.get(oids[path], 0) > _MAX_FILE_BYTES}


def _lines(session: Session, workspace: Workspace, paths: list[str], query: str) -> Iterator[Match]:
    """Only masked text is matched, or a caller could guess a secret letter by letter.

    `git grep` would miss UTF-16 and Latin-1 text, and files that an attribute calls binary.
    """
    fold = str.lower if query == query.lower() else str
    for path in paths:
        text = workspace.after.text(path) or ""
        if query not in fold(text):
            continue
        for number, line in enumerate(masked_lines(session, workspace, text, path), 1):
            if query in fold(line) and query in fold(line := session.mask(line)):
                yield Match(path, number, _around(line, fold(line).index(query)))


def _around(line: str, at: int) -> str:
    start = max(0, at - _EXCERPT_CHARS // 3) if len(line) > _EXCERPT_CHARS else 0
    end = start + _EXCERPT_CHARS
    return "…" * (start > 0) + line[start:end].strip() + "…" * (end < len(line))
