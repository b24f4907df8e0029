"""What a command in a comment is told when it brings nothing else: silence looks like a fault."""

import msgspec

from byleave.approvals.kinds.comment import CommentDraft
from byleave.core.identity import digest
from byleave.core.pull import PullRequest
from byleave.docs.drafting.draft import Draft
from byleave.docs.loop.wording import fact, listing, paragraphs
from byleave.guard.markdown import code_span
from byleave.jobs.drafting.delivery import notes_on
from byleave.jobs.inbox import gate_of
from byleave.jobs.queue.kinds import Asked
from byleave.jobs.runtime import Runtime
from byleave.store import runs


def no_findings(runtime: Runtime, pull: PullRequest, complete: bool) -> str:
    head = code_span(pull.head[:8])
    if not complete:
        return f"The review of {head} is incomplete. It has nothing new on what it did read."
    how = "" if runtime.settings.model.name else " The checks ran alone, with no model."
    return f"I reviewed {head}, and have nothing new to report.{how}"


def no_edits(runtime: Runtime, pull: PullRequest, run: str) -> str:
    with runtime.database.read() as connection:
        result = runs.result_of(connection, runtime.scope, run)
    draft, head = msgspec.convert(result or {}, Draft), code_span(pull.head[:8])
    if not draft.files:
        facts = listing(map(fact, (*draft.reasons, *notes_on(draft))))
        return paragraphs(f"I have no edit to the docs for {head}.", facts)
    if pull.from_fork and pull.state == "open":
        return "This comes from a fork, so I propose its docs once it is merged."
    return f"I have nothing to add to what I drafted before, as of {head}."


def propose_reply(runtime: Runtime, pull: PullRequest, asked: Asked, run: str, text: str) -> str:
    """Returns the proposal's id. A comment gets one, however often its job is tried."""
    gate, version = gate_of(runtime), f"comment {asked.comment}"
    for earlier in gate.listed(kind="comment", target=pull.url, version=version):
        return earlier.id
    draft = CommentDraft(pull.remote, pull.number, asked.comment, asked.asker, gate.masked(text))
    where = {"target": pull.url, "repository": pull.remote.key, "version": version, "run": run}
    new = gate.new("comment", draft, origin="event", **where)
    return gate.add(new, slot=digest(pull.url, version)).id
