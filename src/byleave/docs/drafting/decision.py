"""The skeleton of a decision record. Why it was decided is for a person to write."""

import posixpath
import re
from collections.abc import Sequence

from byleave.docs.drafting.editor import DraftEditor
from byleave.docs.drafting.markup import Markup, slug
from byleave.docs.paths import is_doc_path, kind_of
from byleave.docs.result import Reason

_SECTIONS = ("Status", "Context", "Decision", "Consequences")


def add_decision_record(editor: DraftEditor, reasons: Sequence[Reason]) -> list[str]:
    """Only where the project keeps records. Returns what is left to write."""
    workspace = editor.workspace
    decided = [reason for reason in reasons if reason.kind == "decision"]
    records = [
        (int(found[2]), path, found)
        for path in workspace.after.files
        if kind_of(path) == "adr"
        and is_doc_path(path, workspace.config)
        and (found := re.fullmatch(r"([A-Za-z-]*)(\d+)([-_]).*(\.\w+)", posixpath.basename(path)))
    ]
    if not decided or any(path in workspace.files for _, path, _ in records):
        return []
    if not records:
        return [f"{reason.message} It may deserve a decision record." for reason in decided]
    last, latest, form = max(records, key=lambda record: record[:2])
    subject = ", ".join(dict.fromkeys(reason.subject for reason in decided if reason.subject))
    verb = {"added": "Use", "removed": "Drop"}.get(decided[0].action, "Change")
    title = f"{verb} {subject or 'the architecture'}"
    name = slug(title).replace("-", form[3])
    if any(name in path for _, path, _ in records):
        return []
    number = str(last + 1).zfill(len(form[2]))
    path = posixpath.join(posixpath.dirname(latest), f"{form[1]}{number}{form[3]}{name}{form[4]}")
    lines = _skeleton(Markup(latest, editor.lines(latest)), last + 1, title, decided)
    if editor.insert(path, 0, lines, "decision", "the change is an architectural decision"):
        return [f"{path} is a skeleton: the decision and its consequences are not written."]
    return []


def _skeleton(like: Markup, number: int, title: str, reasons: Sequence[Reason]) -> list[str]:
    lead = re.match(r"(\D{0,6})(\d+)(\W+)", like.headings[0].title) if like.headings else None
    numbered = f"{lead[1]}{str(number).zfill(len(lead[2]))}{lead[3]}" if lead else ""
    lines = like.heading(numbered + like.prose(title), 1)
    sections = [each.title for each in like.headings if each.level == 2] or _SECTIONS
    context = next((s for s in sections if re.search("context|контекст", s, re.I)), sections[-1])
    for section in sections:
        lines += ["", *like.heading(section, 2)]
        if re.search("status|статус", section, re.IGNORECASE):
            lines += ["", "Предложено" if like.russian else "Proposed"]
        elif section == context:
            lines += ["", *(like.bullet + like.prose(reason.message) for reason in reasons)]
    return lines
