"""kingfisher, for the vendors' formats that byleave does not know."""

import re
import tempfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from byleave.code.workspace import Workspace
from byleave.core.change import Change, ChangedFile, Side
from byleave.core.finding import Finding
from byleave.core.settings import Settings
from byleave.guard.detectors.values import is_random, is_stand_in
from byleave.review.leaks import is_illustration, leak
from byleave.review.scanners.program import ScannerError, find_program, run_program

_ARGS = (
    *("scan", ".", "--format", "jsonl", "--quiet", "--git-history", "none"),
    # Without these it would send what it finds to the vendors, and call home.
    *("--no-validate", "--no-update-check"),
    *("--no-ignore", "--no-dedup", "--no-base64", "--no-extract-archives"),
)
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


class _Match(NamedTuple):
    file: ChangedFile
    side: Side
    line: int
    rule: str
    value: str


def hide_scanned_secrets(workspace: Workspace, settings: Settings) -> None:
    """For a workspace whose text is shown although the checks did not run on it."""
    if not (settings.review.scanners and (program := find_program("kingfisher"))):
        return
    if workspace.change.snapshot:  # Nothing of a snapshot may outlive its run.
        _scan(program, workspace)
    elif values := _secrets_of(program, workspace.change):
        workspace.hide(values)


@lru_cache(maxsize=128)
def _secrets_of(program: Path, change: Change) -> frozenset[str]:
    """Commits never change, and the scanner takes long to start."""
    with Workspace(change) as workspace:
        return frozenset(match.value for match in _scan(program, workspace))


def find_leaks(program: Path, workspace: Workspace) -> Iterator[Finding]:
    matches = _scan(program, workspace)
    old = {match.value for match in matches if match.side == "old"}
    judged = {
        (path, line)
        for path in {match.file.path for match in matches}
        for secret in workspace.secrets(workspace.files[path])
        # A value that we know only by its name may still be a vendor's token in a test.
        if secret.kind != "password" or (secret.credible and not is_illustration(path))
        for line in range(secret.line, secret.end_line + 1)
    }
    for file, side, line, rule, value in matches:
        if side == "old" or line not in file.added or (file.path, line) in judged:
            continue
        guess = re.search(r"generic|jwt|private-key|curl|ur[il]\b|connection", rule)
        if value in old or is_stand_in(value) or (guess and is_illustration(file.path)):
            continue
        judged.add((file.path, line))
        label = f"a secret, by kingfisher's rule `{rule}`"
        yield leak(workspace, file, line, "scanner", label, "warning")


def _scan(program: Path, workspace: Workspace) -> list[_Match]:
    """Both sides are read, since removed lines are shown too. All that is found is masked."""
    copies: dict[str, tuple[ChangedFile, Side]] = {}
    with tempfile.TemporaryDirectory(prefix="byleave-") as scratch:
        for file in workspace.files.values():
            for side in _SIDES if file.hunks else ():
                if text := workspace.text(file, side):
                    # Made-up names: no path leads elsewhere, and none is an ignore file.
                    suffix = re.sub(r"[^\w.]", "", PurePosixPath(file.path).suffix, flags=re.A)
                    name = f"{len(copies)}{suffix[:12].rstrip('.')}"
                    Path(scratch, name).write_bytes(text.encode("utf-8", "replace"))
                    copies[name] = (file, side)
        output = run_program(program, _ARGS, Path(scratch), _DONE).stdout if copies else b""
    try:
        rows = msgspec.json.Decoder(_Row).decode_lines(output)
    except msgspec.DecodeError:
        raise ScannerError("kingfisher", "printed a report that could not be read") from None
    matches = [
        _Match(*copies[Path(row.finding.path).name], row.finding.line, row.rule.name, value)
        for row in rows
        if row.rule and row.finding and is_random(value := row.finding.snippet)
    ]
    if matches:
        workspace.hide(match.value for match in matches)
    return matches
