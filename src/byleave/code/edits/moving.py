"""Finding an edit's place again in a file that has changed since."""

from collections.abc import Sequence
from dataclasses import replace

from byleave.code.edits.content import file_change, lines_in
from byleave.code.edits.model import CONTEXT, FileChange, FileEdit, is_applied, is_untouched


def moved(
    change: FileChange, oid: str | None, data: bytes | None, masked: Sequence[str]
) -> tuple[FileChange | None, list[FileEdit]]:
    """The change as it fits the file now, and the edits that have lost their place.

    `data` is None for a missing file. An edit that the file has already is in neither.
    """
    lines = None if data is None else lines_in(data)
    if is_untouched(change, lines):
        return change, []
    if is_applied(change, lines):
        return None, []
    if data is None or change.deleted or change.old_oid is None:
        return None, list(change.edits)
    kept: list[FileEdit] = []
    lost = []
    for edit in change.edits:
        if _is_there(edit, masked):
            continue
        start = _place(edit, masked)
        if start is None or (kept and start < kept[-1].stop):
            lost.append(edit)
        else:
            kept.append(replace(edit, start=start))
    return file_change(change.path, oid, data, masked, kept) if kept else None, lost


def _is_there(edit: FileEdit, lines: Sequence[str]) -> bool:
    if edit.old and _starts(edit.old, lines):
        return False
    if not any(map(str.strip, edit.new)):
        return False
    # The same lines may well stand elsewhere, as in a changelog's older release.
    above, below = _up_to_text(edit.above[::-1])[::-1], _up_to_text(edit.below)
    places = [(*above, *edit.new)] * bool(above) + [(*edit.new, *below)] * bool(below)
    return any(_starts(one, lines) for one in places or [edit.new])


def _up_to_text(lines: tuple[str, ...]) -> tuple[str, ...]:
    """As far as the first line that is not blank. Empty if all are."""
    return next((lines[: at + 1] for at, line in enumerate(lines) if line.strip()), ())


def _place(edit: FileEdit, lines: Sequence[str]) -> int | None:
    """The only line at which the edit fits, sought with less and less of its surroundings."""
    reaches = [(size, size) for size in range(CONTEXT, 0, -1)]
    for up, down in (*reaches, (CONTEXT, 0), (0, CONTEXT), (0, 0)):
        above = edit.above[max(len(edit.above) - up, 0) :]
        wanted = (*above, *edit.old, *edit.below[:down])
        if any(map(str.strip, wanted)) and len(found := _starts(wanted, lines)) == 1:
            return found[0] + len(above)
    return None


def _starts(wanted: tuple[str, ...], lines: Sequence[str]) -> list[int]:
    firsts = (at for at, line in enumerate(lines) if line == wanted[0])
    return [at for at in firsts if tuple(lines[at : at + len(wanted)]) == wanted]
