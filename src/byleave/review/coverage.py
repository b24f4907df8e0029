"""Which changed files are reviewed, and why the others are not."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from byleave.code.generated import Generated
from byleave.code.workspace import Workspace
from byleave.core.change import SUBMODULE_MODE, SYMLINK_MODE, ChangedFile, FileKind
from byleave.core.globs import matches
from byleave.review.check import Failure, Remark


@dataclass(frozen=True)
class FileStatus:
    path: str
    status: Literal["reviewed", "skipped", "failed"]
    reason: str | None
    kind: FileKind
    old_path: str | None
    """Where a renamed file was."""
    added: int
    removed: int


def skip_reasons(workspace: Workspace) -> dict[str, str]:
    generated = Generated(workspace.target)
    workspace.target.prefetch(path for path in workspace.files if path in workspace.target)

    def reason(file: ChangedFile) -> str | None:
        if file.mode in (SUBMODULE_MODE, SYMLINK_MODE):
            return "submodule" if file.mode == SUBMODULE_MODE else "symlink"
        if file.binary:
            return "binary"
        # Both names must qualify, or moving a file would hide the edits made on the way.
        names = {file.path, file.old_path}
        if all(matches(name, workspace.config.ignore) for name in names):
            return "ignored by .byleave.toml"
        return "generated" if all(name in generated for name in names) else None

    return {path: why for path, file in workspace.files.items() if (why := reason(file))}


def file_statuses(
    workspace: Workspace, skipped: dict[str, str], remarks: Iterable[Remark]
) -> list[FileStatus]:
    said: dict[str, list[str]] = {}
    for remark in dict.fromkeys(remarks):
        reasons = said.setdefault(remark.path, [])
        # Two checks may say the same, one of them with its consequence.
        if not any(reason.startswith(f"{remark.reason},") for reason in reasons):
            reasons.append(remark.reason)
    return [
        FileStatus(
            path=path,
            status="skipped" if path in skipped else "reviewed",
            reason=skipped.get(path) or "; ".join(_mode_change(file) + said.get(path, [])) or None,
            kind=file.kind,
            old_path=file.old_path if file.kind == "renamed" else None,
            added=len(file.added),
            removed=len(file.removed),
        )
        for path, file in workspace.files.items()
    ]


def failed_paths(failures: Iterable[Failure]) -> dict[str, str]:
    return {fail.path: f"{fail.check}: {fail.reason}" for fail in failures if fail.path}


def _mode_change(file: ChangedFile) -> list[str]:
    changed = file.old_mode and file.new_mode and file.old_mode != file.new_mode
    return [f"mode changed from {file.old_mode} to {file.new_mode}"] if changed else []
