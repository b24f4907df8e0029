"""What became of a proposal."""

from dataclasses import dataclass
from typing import Literal

from byleave.core.errors import NotFoundError
from byleave.core.finding import Severity
from byleave.core.proposal import Proposal, State
from byleave.inbox.kind import kind_named
from byleave.tools.paging import Offset, Paged, page
from byleave.tools.remotes import remotes_of
from byleave.tools.session import Session
from byleave.tools.tool import tool


@dataclass(frozen=True)
class Item:
    label: str
    rule: str
    severity: Severity
    text: str
    state: Literal["kept", "edited", "dropped", "muted"]
    reason: str | None


@dataclass(frozen=True)
class Progress(Paged):
    id: str
    kind: str
    target: str
    state: State
    title: str
    reason: str | None
    urls: list[str]
    items: list[Item]
    result: str | None = None


@tool("propose", reads_repository=False)
def get_proposal(session: Session, proposal: str, offset: Offset = 0) -> Progress:
    """A proposal's state by its id, and what a person kept, edited or dropped."""
    found = session.gate.find(proposal)
    if not _is_served(session, found):
        raise NotFoundError(f"There is no proposal {proposal!r} in the repositories served here.")
    kind = kind_named(found.kind)
    items = [
        Item(one.label, one.rule, one.severity, one.text, one.state, one.reason)
        for one in kind.items(kind.load(found))
    ]
    shown = page(items, offset, session.page_tokens, "items")
    return Progress(
        found.id,
        found.kind,
        found.target,
        found.state,
        found.title,
        found.reason,
        urls=[receipt.url for receipt in found.receipts],
        result=next((receipt.result for receipt in found.receipts), None),
        items=shown.items,
        **shown.paging,
    )


def _is_served(session: Session, proposal: Proposal) -> bool:
    own = proposal.actor == session.scope.actor and not session.pinned
    if proposal.kind == "tool_call":  # It has no repository, so it is its proposer's alone.
        return own
    if own and proposal.kind in ("bug", "local_bug"):  # A tracker needs no served repository.
        return True
    names = session.reach()
    folders = (session.repositories[name] for name in names if name in session.repositories)
    hosted = (remote.key for folder in folders for remote in remotes_of(folder, session.settings))
    return proposal.repository in {*names, *hosted}
