"""Rows for new flags, environment variables and settings, in the lists that the docs keep."""

import re
from collections.abc import Sequence
from dataclasses import replace

from byleave.core.file_text import split_lines
from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.listings import row_after, rows_of
from byleave.docs.drafting.markup import Markup, has_word
from byleave.docs.result import Reason

_SHAPES = {"flag": re.compile(r"--?[A-Za-z]"), "environment": re.compile(r"[A-Z][A-Z0-9_]{2,}\b")}
_HELP = re.compile(r"""\b(?:help|description|usage) *[=:] *(["'])(.+?)\1""", re.IGNORECASE)
_SENTENCE = re.compile(r"""[,(] *(["'])([A-Za-z][^"'\n]* [^"'\n]+)\1""")


def add_options(editor: DraftEditor, reasons: Sequence[Reason], paths: Sequence[str]) -> list[str]:
    """Returns what is left to write."""
    left = []
    for reason in reasons:
        if reason.action != "added" or reason.kind not in (*_SHAPES, "config"):
            continue
        pages = [Markup(path, editor.lines(path)) for path in paths]
        if any(has_word(reason.subject, "\n".join(page.lines)) for page in pages):
            continue
        if not _add(editor, reason, pages):
            left.append(f"`{reason.subject}` is new, and has no entry.")
    return left


def _add(editor: DraftEditor, reason: Reason, pages: Sequence[Markup]) -> bool:
    source = editor.workspace.after.text(reason.path) or ""
    shape = _SHAPES.get(reason.kind)

    def is_peer(code: str) -> bool:
        words = re.findall(r"\w[\w-]{2,}", code)[:2]
        return bool(shape.match(code) if shape else words) and any(w in source for w in words)

    for page in pages:
        if rows := rows_of(page, is_peer):
            edit = row_after(page, rows[-1][0], reason.subject, _help(source, reason))
            why = f"`{reason.subject}` is new"
            return editor.apply(page.path, replace(edit, topic="reference", reason=why))
    return False


def _help(source: str, reason: Reason) -> str:
    """The help text in the call that declares it, or the comment above that."""
    lines, at = split_lines(source), (reason.line or 1) - 1
    call = "\n".join(lines[at : at + 8])
    call = re.split(r"\)[;,]?\s*\n", call)[0]
    if reason.kind == "flag" and (found := _HELP.search(call) or _SENTENCE.search(call)):
        return found[2]
    comment = re.match(r"\s*(?:#:?|//) *(.+)", lines[at - 1]) if 0 < at <= len(lines) else None
    return comment[1] if comment else ""
