"""Suggestions as proposals. Each waits in the inbox for a person, whatever is approved ahead."""

from collections.abc import Container, Iterable

from byleave.bugs.answers.selection import select
from byleave.bugs.filters import Filter
from byleave.bugs.keys import find_bug, tracker_of
from byleave.bugs.proposing import propose_update
from byleave.bugs.triage.suggesting import Triaged, suggest, waiting
from byleave.core.bug_update import Update, Value
from byleave.core.proposal import Origin
from byleave.inbox.gate import gate_of
from byleave.runs.runtime import Runtime

_SURE = 0.5
MOST_A_SYNC = 20
_BATCH, _REMEMBERED = 200, 2000


def propose_for_new(runtime: Runtime, trackers: Container[int]) -> list[str]:
    """The proposals' ids, for the new reports of synced trackers. No report is offered twice."""
    chosen = select(runtime, Filter(), "all")
    names = {sheet.tracker.id: sheet.tracker.name for sheet in chosen.sheets}
    drafts = (one.draft for one in gate_of(runtime).listed(limit=_REMEMBERED, kind="bug"))
    offered = {(draft["tracker"], draft["key"]) for draft in drafts if draft.get("reasons")}
    rows = [
        row
        for row in waiting(chosen, both=True)
        if row.tracker in trackers and (names[row.tracker], row.key) not in offered
    ]
    batches = (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))
    reports = (one for batch in batches for one in suggest(runtime, chosen, batch).results)
    return propose(runtime, reports, "event", MOST_A_SYNC)


def propose(runtime: Runtime, reports: Iterable[Triaged], origin: Origin, most: int) -> list[str]:
    """The proposals' ids. Only an empty field is filled, with a value that has half the vote."""
    gate, made = gate_of(runtime), list[str]()
    for report in reports:
        with runtime.database.read() as connection:
            bug = find_bug(connection, runtime.scope, report.full_key)
            tracker = tracker_of(connection, runtime.scope, bug)
        fields: dict[str, Value] = {}
        reasons: dict[str, str] = {}
        labels = bug.labels
        for field, suggestions in report.by_field().items():
            if getattr(bug, field) or not suggestions or suggestions[0].score < _SURE:
                continue
            best, name = suggestions[0], str(field)
            if best.label:
                name, labels = "labels", (*labels, best.label)
                fields[name] = labels
            elif not tracker.sync or field in tracker.traits.editable:
                fields[name] = (best.name,) if field == "components" else best.name
            else:
                continue
            reason = f"{best.name} as in {', '.join(best.because)}"
            reasons[name] = "; ".join(filter(None, (reasons.get(name), reason)))
        if fields:
            update = Update(fields=fields)
            queued = propose_update(
                gate, tracker, bug, update, closes=False, origin=origin, reasons=reasons
            )
            made.append(queued.id)
        if len(made) == most:
            break
    return made
