"""Finding secrets with kingfisher, for the vendors' formats that byleave does not know."""

import re
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from byleave.code.programs import ScannerError, find_program, run_program
from byleave.code.workspace import Workspace
from byleave.core.change import Change, ChangedFile, Side
from byleave.core.scratch import scratch_folder
from byleave.core.settings import Settings
from byleave.guard.detectors.values import is_random

_ARGS = (
    "scan", ".", "--format", "jsonl", "--quiet", "--git-history", "none",
    # Without these it would send what it finds to the vendors, and call home.
    "--no-validate", "--no-update-check",
    "--no-ignore", "--no-dedup", "--no-base64", "--no-extract-archives",
)  # fmt: skip
_DONE = (0, 200, 205)
_SIDES: tuple[Side, Side] = ("new", "old")


class _Rule(msgspec.Struct):
    name: str


class _Place(msgspec.Struct):
    path: str
    line: int
    snippet: str


class _Row(msgspec.Struct):
    """Rows with no finding are statistics."""

    rule: _Rule | None = None
    finding: _Place | None = None


class Match(NamedTuple):
    file: ChangedFile
    side: Side
    line: int
    rule: str
    value: str


def hide_scanned_secrets(workspace: Workspace, settings: Settings) -> None:
    """Masks what kingfisher finds, in a workspace that is shown without having been checked."""
    if not (settings.review.scanners and (program := find_program("kingfisher"))):
        return
    if workspace.change.snapshot:  # Nothing of a snapshot may outlive its run.
        scan(program, workspace)
    elif values := _secrets_of(program, workspace.change):
        workspace.hide(values)


@lru_cache(maxsize=128)
def _secrets_of(program: Path, change: Change) -> frozenset[str]:
    """The secrets of a committed change, kept because the scanner takes long to start."""
    with Workspace(change) as workspace:
        return frozenset(match.value for match in scan(program, workspace))


def scan(program: Path, workspace: Workspace) -> list[Match]:
    """The matches on both sides of the change, which the workspace masks from now on."""
    copies: dict[str, tuple[ChangedFile, Side]] = {}
    with scratch_folder() as scratch:
        for file in workspace.files.values():
            for side in _SIDES if file.hunks else ():
                if text := workspace.text(file, side):
                    # Made-up names: no path leads elsewhere, and none is an ignore file.
                    suffix = re.sub(r"[^\w.]", "", PurePosixPath(file.path).suffix, flags=re.A)
                    name = f"{len(copies)}{suffix[:12].rstrip('.')}"
                    Path(scratch, name).write_bytes(text.encode("utf-8", "replace"))
                    copies[name] = (file, side)
        output = run_program(program, _ARGS, scratch, _DONE).stdout if copies else b""
    try:
        rows = msgspec.json.Decoder(_Row).decode_lines(output)
    except msgspec.DecodeError:
        raise ScannerError("kingfisher", "printed a report that could not be read") from None
    matches = [
        Match(*copies[Path(row.finding.path).name], row.finding.line, row.rule.name, value)
        for row in rows
        if row.rule and row.finding and is_random(value := row.finding.snippet)
    ]
    if matches:
        workspace.hide(match.value for match in matches)
    return matches
