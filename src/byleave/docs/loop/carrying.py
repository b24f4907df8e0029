"""Telling two states of a page apart, so that people's changes outlive a new draft."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches
from itertools import takewhile
from operator import eq

from byleave.code.edits.content import file_change
from byleave.code.edits.model import FileEdit, edited
from byleave.code.edits.moving import moved
from byleave.docs.drafting.editor import DraftEditor

_WORD = re.compile(r"\w+|\W")
_ALIKE = 0.8


def difference(old: Sequence[str], new: Sequence[str], topic: str = "request") -> list[FileEdit]:
    edits, start, first = [], 0, 0
    for stop, last, size in _common_blocks(old, new):
        if (start, first) != (stop, last):
            edits.append(FileEdit(start, tuple(old[start:stop]), tuple(new[first:last]), topic))
        start, first = stop + size, last + size
    return edits


def _common_blocks(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int, int]]:
    """Where each starts in `old` and in `new`, and its size. The last one reaches both ends."""
    # Matching is quadratic in repeated lines, so it gets only what lies between the changes.
    head = sum(takewhile(bool, map(eq, old, new)))
    tail = sum(takewhile(bool, map(eq, reversed(old[head:]), reversed(new[head:]))))
    old_end, new_end = len(old) - tail, len(new) - tail
    matcher = SequenceMatcher(None, old[head:old_end], new[head:new_end], autojunk=False)
    middle = [(head + a, head + b, size) for a, b, size in matcher.get_matching_blocks()[:-1]]
    return [(0, 0, head), *middle, (old_end, new_end, tail)]


def labelled(edits: Sequence[FileEdit], drafted: Sequence[FileEdit]) -> list[FileEdit]:
    """With the topics and reasons of the drafted edits that they stem from."""

    def named(edit: FileEdit) -> FileEdit:
        # A difference may put an insertion on either side of a line that it repeats.
        gaps = [(max(one.start - edit.stop, edit.start - one.stop, 0), one) for one in drafted]
        gap, nearest = min(gaps, key=lambda pair: pair[0], default=(3, edit))
        return replace(edit, topic=nearest.topic, reason=nearest.reason) if gap < 3 else edit

    return list(map(named, edits))


def carry(editor: DraftEditor, path: str, old: Sequence[str], new: Sequence[str]) -> bool:
    """Makes in `editor` what turned `old` into `new`. False if some of it has no place there."""
    edits, now = difference(old, new), editor.lines(path)
    if not edits:
        return True
    change = file_change(path, "old", _bytes(old), old, edits)
    fitted, lost = moved(change, "new", _bytes(now), now)
    # What was to be deleted, and is gone, is not lost.
    lost = [edit for edit in lost if edit.new or any(x.strip() and x in now for x in edit.old)]
    made = [editor.apply(path, edit) for edit in reversed(fitted.edits if fitted else ())]
    made += [_carry_words(editor, path, edit) for edit in lost]
    return all(made)


def _carry_words(editor: DraftEditor, path: str, edit: FileEdit) -> bool:
    """Both sides changed these lines, but perhaps not the same words."""
    if len(edit.old) != len(edit.new):
        return False
    for old, new in zip(edit.old, edit.new, strict=True):
        now = editor.lines(path)
        alike = get_close_matches(old, now, 2, _ALIKE)
        if len(alike) != 1:
            return False
        before, words = _WORD.findall(old), _WORD.findall(alike[0])
        changes = []
        for change in difference(before, _WORD.findall(new)):
            # With a word on either side, so that an insertion has a place too.
            first, last = max(change.start, 1), min(change.stop + 1, len(before))
            if (found := same_lines(before, words, first, last)) is None:
                return False
            changes.append(replace(change, start=change.start + found[0] - first))
        merged = ("".join(edited(words, changes)),)
        if not editor.apply(path, FileEdit(now.index(alike[0]), (alike[0],), merged, "request")):
            return False
    return True


def same_lines(
    old: Sequence[str], new: Sequence[str], first: int, last: int
) -> tuple[int, int] | None:
    """Where those lines of `old` are in `new`, counted from 1. None if they have changed."""
    for start, to, size in _common_blocks(old, new):
        if start < first and last <= start + size:
            return first - start + to, last - start + to
    return None


def _bytes(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "replace")
