"""Taking single list items that a draft wrote out of it again."""

import re

from byleave.code.edits.model import FileEdit, placed
from byleave.core.text import plural
from byleave.docs.drafting.changelog import category_of
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup, has_word

_BULLET = re.compile(r"[-*+] ")


def drop_items(
    editor: DraftEditor, name: str, path: str | None, lines: tuple[int, int] | None
) -> str | None:
    """Those with `name`, or with none those on `lines`. None if the draft wrote no such item."""
    dropped = []
    for where in [path] if path else list(editor.edits):
        for start, stop in reversed(_written_items(editor, where)):
            text = " ".join(editor.lines(where)[start:stop])
            pointed = bool(lines and start < lines[1] and lines[0] <= stop)
            if (has_word(name, text) if name else pointed) and _drop(editor, where, start, stop):
                dropped.append(where)
    if not dropped:
        return None
    return f"Dropped {plural(len(dropped), 'item')} from {', '.join(dict.fromkeys(dropped))}."


def _additions(editor: DraftEditor, path: str) -> dict[FileEdit, range]:
    edits = editor.edits.get(path, [])
    spans = zip(edits, placed(edits), strict=True)
    return {edit: range(*span) for edit, span in spans if not any(map(str.strip, edit.old))}


def _written_items(editor: DraftEditor, path: str) -> list[tuple[int, int]]:
    page = Markup(path, editor.lines(path))
    written = (at for span in _additions(editor, path).values() for at in span)
    return [(at, page.end_of_item(at)) for at in written if _BULLET.match(page.lines[at])]


def _drop(editor: DraftEditor, path: str, start: int, stop: int) -> bool:
    """No heading of the draft's own is left with nothing under it."""
    lines = editor.lines(path)
    edit, span = next(one for one in _additions(editor, path).items() if start in one[1])
    others = [at for at in span if at != start and _BULLET.match(lines[at])]
    if not others and edit.topic == "changelog":
        return editor.withdraw(path, [edit]) is None
    label = start - 2
    is_labelled = label > 0 and label in span and category_of(lines[label])
    if is_labelled and not (lines[label - 1] or lines[label + 1] or stop in others):
        start = label - 1
    old = tuple(lines[start:stop])
    return editor.apply(path, FileEdit(start, old, (), edit.topic, edit.reason))
