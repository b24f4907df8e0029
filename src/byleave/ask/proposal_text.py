"""A proposal in a conversation's words: exactly what would happen, or what became of it."""

import re

from byleave.ask.agent.ports import ProposalText
from byleave.ask.agent.state import Offer
from byleave.core.proposal import Proposal
from byleave.core.text import plural
from byleave.guard.terminal import visible
from byleave.inbox import actions
from byleave.inbox.kind import kind_named
from byleave.runs.runtime import Runtime

_MARKER = re.compile(r"^<!-- byleave:[\w:+/=]+ -->\Z", re.MULTILINE)
_DELETED_LINES = 30
_DONE = {"delete": "Deleted", "close": "Closed"}


def describe_proposal(runtime: Runtime, proposal: Proposal) -> ProposalText:
    shown = actions.describe(runtime, proposal)
    name = f"Proposal {shown.id} ({shown.title})"
    if shown.state == "pending":
        offer = Offer(visible(shown.title), visible("\n".join(_offer(shown))))
        return ProposalText(True, True, offer.text, offer)
    retry = f"`byleave inbox retry {shown.id}`"
    partly = ", after a part was sent" if shown.receipts else ""
    said = {
        "approved": f"{name} is approved and not sent yet; {retry} sends it.",
        "sending": f"{name} is approved, and is being sent.",
        "published": f"Done. {name} was carried out.",
        "rejected": f"{name} was denied{partly}.",
        "superseded": f"{name} no longer applies, so it was not carried out.",
        "failed": f"{name} was approved, but it failed; {retry} tries again.",
        "unconfirmed": f"{name} was sent, but I cannot tell whether it took effect.",
    }[shown.state]
    if shown.state == "published" and not shown.writes:
        said = f"{name} is closed, with nothing left to write."
    lines = [said, shown.reason or ""]
    for write, one in zip(shown.writes, shown.receipts, strict=False):
        lines += [
            f"{_DONE.get(write.action, 'Written')}: {one.url}",
            one.warning or "",
            one.result or "",
        ]
    text = visible("\n".join(filter(None, lines)))
    waits = shown.state in ("approved", "sending")
    return ProposalText(waits, shown.state in ("published", "rejected"), text)


def _offer(shown: actions.ProposalDetails) -> list[str]:
    kind = kind_named(shown.kind)
    lines = [f"Proposal {shown.id} ({shown.title}), for {shown.target}. Nothing is written yet."]
    for write in shown.writes:
        for title, body in kind.preview(write):
            text = _MARKER.sub("", body).rstrip().split("\n")
            if write.action == "delete" and len(text) > _DELETED_LINES:
                more = plural(len(text) - _DELETED_LINES, "more line")
                text[_DELETED_LINES:] = [f"… and {more}: the whole file goes."]
            lines += ["", title, *(f"  | {line}".rstrip() for line in text)]
    if not shown.writes:
        lines += ["", "Nothing is left to write."]
    lines.append("")
    for item in shown.items:
        was = f", {item.evidence}" if kind.replaces_values and item.evidence else ""
        if was or len(shown.items) > 1:
            state = "" if item.state == "kept" else f" ({item.state})"
            lines.append(f"Item {item.number}: {item.label}{was}{state}")
    if len(shown.items) > 1:
        how = ", `deny`, `edit N: NEW TEXT` or `drop N`"
    elif all(write.action == "delete" for write in shown.writes):
        how = " or `deny`"
    else:
        how = ", `deny` or `edit: NEW TEXT`"
    return [*lines, *shown.notes, f"Say `approve`{how}; or decide it in the inbox."]
