"""Reading a change, and the files around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from byleave.code.workspace import Workspace
from byleave.core.change import SUBMODULE_MODE, ChangedFile, Side
from byleave.core.errors import InputError
from byleave.core.text import plural
from byleave.tools.paging import Offset, Paged, clip, page
from byleave.tools.reading import find_path, masked_lines, open_to_show
from byleave.tools.session import Session
from byleave.tools.tool import ChangeName, Repo, tool

LineNumber = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class Diff(Paged):
    change: str
    notes: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class FileText(Paged):
    path: str
    total_lines: int
    text: str


@tool("code")
def read_diff(
    session: Session, path: str = "", offset: Offset = 0, repo: Repo = "", change: ChangeName = ""
) -> Diff:
    """The change's diff, or one file's. Removed lines have old numbers, the rest new."""
    with open_to_show(session, repo, change, diff=True) as workspace:
        files = list(workspace.files.values())
        if path:
            by_name = {file.old_path: file for file in files} | workspace.files
            files = [by_name[find_path(path, by_name, "in this change", "use read_file")]]
        lines = [line for file in files for line in _diff_lines(session, workspace, file)]
    shown = page(lines, offset, session.page_tokens, "lines of the diff")
    return Diff(
        workspace.change.description,
        workspace.change.notes,
        "\n".join(shown.items) or "The change is empty.",
        **shown.paging,
    )


@tool("code")
def read_file(
    session: Session,
    path: str,
    start_line: LineNumber = 1,
    end_line: LineNumber = 0,
    side: Side = "new",
    offset: Offset = 0,
    repo: Repo = "",
    change: ChangeName = "",
) -> FileText:
    """A file's numbered lines after the change, or before it with side=old."""
    with open_to_show(session, repo, change) as workspace:
        tree = workspace.after if side == "new" else workspace.before
        path = _path_on_side(workspace, path, side)
        path = find_path(path, tree.files, "in the repository", "find it with search_code")
        text = tree.text(path)
        if text is None:
            raise InputError(f"{path} is binary; only text can be read.")
        lines = masked_lines(session, workspace, text, path)
    first = max(start_line, 1)
    wanted = lines[first - 1 : end_line or None]
    if lines and not wanted:
        raise InputError(f"{path} has {plural(len(lines), 'line')}; give a range within them.")
    numbered = [f"{number} {clip(line)}" for number, line in enumerate(wanted, first)]
    shown = page(numbered, offset, session.page_tokens, "lines")
    left_out = [shown.left_out] if shown.left_out else []
    if workspace.change.hunks_only:
        left_out.append("The patch did not apply, so lines outside its hunks read as blank.")
    return FileText(
        path,
        len(lines),
        "\n".join(shown.items),
        next_offset=shown.next_offset,
        left_out=" ".join(left_out) or None,
    )


def _path_on_side(workspace: Workspace, path: str, side: Side) -> str:
    file = workspace.files.get(path)
    if file is None:
        return path
    if not file.is_text:
        raise InputError(f"{path} is {_not_text(file)}; only text files can be read.")
    if (file.kind, side) in (("deleted", "new"), ("added", "old")):
        other = "old" if side == "new" else "new"
        raise InputError(f"{path} is {file.kind} by this change; read it with side={other}.")
    return file.old_path if side == "old" else path


def _diff_lines(session: Session, workspace: Workspace, file: ChangedFile) -> Iterator[str]:
    facts = [f"renamed from {file.old_path}" if file.kind == "renamed" else file.kind]
    if file.old_mode and file.new_mode and file.old_mode != file.new_mode:
        facts.append(f"mode {file.old_mode} to {file.new_mode}")
    if not file.is_text:
        facts.append(f"{_not_text(file)}, not shown")
    yield f"=== {file.path} ({'; '.join(facts)})"
    for hunk in workspace.masked_hunks(file):
        yield session.mask_own(hunk.header)
        for line in hunk.lines:
            yield f"{line.new or line.old} {line.mark}{clip(session.mask_own(line.text))}"


def _not_text(file: ChangedFile) -> str:
    if file.mode == SUBMODULE_MODE:
        return "a submodule"
    return "binary" if file.binary else "a symlink"
