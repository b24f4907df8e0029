"""A caller's change to one file, queued for a person's decision."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from byleave.code.edits.content import file_change, lines_in, new_content
from byleave.code.edits.disk import WorkTree
from byleave.code.edits.model import FileChange, FileEdit
from byleave.code.edits.paths import forbidden
from byleave.code.workspace import Workspace
from byleave.core.errors import ForbiddenError, InputError, NotFoundError
from byleave.core.file_text import decode, is_binary
from byleave.core.proposal import State
from byleave.core.text import shorten
from byleave.docs.file_changes import propose_files, propose_hosted_files
from byleave.docs.loop.carrying import difference
from byleave.docs.proposal import FilesDraft
from byleave.forges.clones import Clone
from byleave.guard.secrets import MASK
from byleave.guard.terminal import one_line
from byleave.tools.reading import masked_lines, tidy_path
from byleave.tools.session import Session
from byleave.tools.tool import Repo, tool

_MAX_CHARS = 200_000


@dataclass(frozen=True)
class Queued:
    proposal: str | None
    state: State | None
    note: str


@tool("propose", read_only=False)
def propose_file_change(
    session: Session,
    path: str,
    action: Literal["write", "delete"] = "write",
    content: Annotated[str, Meta(description="The whole new text", max_length=_MAX_CHARS)] = "",
    reason: Annotated[str, Meta(description="Shown to the person who decides")] = "",
    repo: Repo = "",
) -> Queued:
    """Queues writing or deleting one text file, in the working tree or else as a pull request;
    nothing changes until a person approves it. Never CI configuration."""
    gate = session.gate
    gate.require_writer(None)
    if bool(content) == (action == "delete"):
        raise InputError("Give content to write a file, or action `delete` with no content.")
    path, remote = tidy_path(path), session.hosted(repo)
    with session.open_files(repo) as workspace:
        (_require_place if remote else _require_place_on_disk)(workspace, path)
        change = _change(session, workspace, path, content)
        why = shorten(one_line(session.mask(workspace.mask(reason))), 200)
        change = replace(change, edits=tuple(replace(one, reason=why) for one in change.edits))
        draft = FilesDraft((change,), workspace.change)
        if remote is None:
            queued = propose_files(gate, draft, origin=session.origin, run=session.run)
        elif base := Clone(remote, session.settings, session.scope).default_branch():
            queued = propose_hosted_files(
                gate, draft, remote, base, origin=session.origin, run=session.run
            )
        else:
            raise InputError(f"{remote.key} has no default branch; choose one on the forge.")
    if queued is None:
        return Queued(None, None, "Nothing was queued: the file says that, or it was turned down.")
    note = f"Nothing is written yet. Ask a person to run `byleave inbox approve {queued.id}`."
    return Queued(queued.id, queued.state, note)


def _require_place(workspace: Workspace, path: str) -> None:
    if why := forbidden(path):
        raise ForbiddenError(f"{path!r} {why}; name another file.")
    others = workspace.after.files
    if any(other.startswith(f"{path}/") or path.startswith(f"{other}/") for other in others):
        raise ForbiddenError(f"{path} cannot be a plain file here; name another file.")


def _require_place_on_disk(workspace: Workspace, path: str) -> None:
    if workspace.change.work_tree is None:
        raise InputError("This repository has no working tree; serve a clone that has one.")
    if WorkTree(workspace.repository.root).file(path).exists() and path not in workspace.after:
        raise ForbiddenError(f"Git ignores {path}, so it is out of reach; name another file.")


def _change(session: Session, workspace: Workspace, path: str, content: str) -> FileChange:
    """No content deletes. Lines that stay as they are keep their bytes, and their secrets."""
    oid, data = workspace.after.files.get(path), workspace.after.read(path) or b""
    if oid is None and not content:
        raise NotFoundError(
            f"There is no file {path} to delete; find it with search_code.", code="no_file"
        )
    if is_binary(data) or len(data) > _MAX_CHARS:
        raise InputError(f"{path} is binary or too large; change it by hand.")
    old = masked_lines(session, workspace, "".join(f"{line}\n" for line in lines_in(data)), path)
    if not content:
        return replace(
            file_change(path, oid, data, old, [FileEdit(0, tuple(old), ())]), deleted=True
        )
    new = masked_lines(session, workspace, decode(content.encode()), path)
    edits = difference(old, new, topic="")
    if any(MASK in line for edit in edits for line in (*edit.old, *edit.new)):
        raise InputError("That changes a line with a secret in it; leave such lines as they are.")
    change = file_change(path, oid, data, old, edits)
    new_content(change, data)  # Refuses text that the file's encoding cannot hold.
    return change
