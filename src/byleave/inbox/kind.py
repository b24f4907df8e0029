"""What the gate needs to know of a kind of proposal, in order to show, edit and render it."""

import importlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import msgspec

from byleave.core.errors import InputError
from byleave.core.finding import Place, Severity, Verdict
from byleave.core.proposal import Proposal, Write

Draft = TypeVar("Draft")
ItemState = Literal["kept", "edited", "dropped", "muted"]
Fate = Literal["open", "fixed", "withdrawn"]
IF_APPROVED = "Approving this"
"""Begins a note that holds only while its proposal is pending."""
BRIEF = "brief"
"""The fingerprint of the item that holds a review's brief."""

PACKAGES = {
    "review": "byleave.review",
    "reply": "byleave.review.replies",
    "status": "byleave.review.status",
    "files": "byleave.docs",
    "pull_open": "byleave.docs.pulls",
    "pull_update": "byleave.docs.pulls",
    "pull_close": "byleave.docs.pulls",
    "bug": "byleave.bugs",
    "local_bug": "byleave.bugs.local",
    "comment": "byleave.inbox.replies",
    "tool_call": "byleave.tools.attached",
}
"""Each kind's package has a `KIND` in `proposal.py`, and an `open_channel` in `sending.py`."""


@dataclass(frozen=True)
class Item:
    """A part of a draft that a person can keep, edit or drop."""

    number: int
    label: str
    text: str
    state: ItemState = "kept"
    reason: str | None = None
    rule: str = ""
    severity: Severity = "note"
    path: str = ""
    fingerprint: str = ""
    evidence: str = ""
    suggestion: str | None = None
    related: tuple[Place, ...] = ()

    @property
    def goes(self) -> bool:
        """Whether approving the proposal sends it."""
        return self.state in ("kept", "edited")


@dataclass(frozen=True)
class Edit:
    """Changes to a draft's items, by their numbers. `drop` gives each one's reason."""

    texts: dict[int, str] = field(default_factory=dict)
    drop: dict[int, str] = field(default_factory=dict)
    keep: tuple[int, ...] = ()
    drop_suggestions: tuple[int, ...] = ()
    verdict: Verdict | None = None

    @property
    def numbers(self) -> set[int]:
        return {*self.texts, *self.drop, *self.keep, *self.drop_suggestions}


class Kind(ABC, Generic[Draft]):
    draft_type: type[Draft]
    has_verdict = False
    replaces_values = False
    """Its items' evidence says what each replaces, so it is shown wherever they are."""
    after_decision = ""
    """Names a `function(runtime, proposal)` to call once one is published, rejected or muted."""

    def load(self, proposal: Proposal) -> Draft:
        return msgspec.convert(proposal.draft, self.draft_type)

    @abstractmethod
    def title(self, draft: Draft) -> str: ...

    @abstractmethod
    def items(self, draft: Draft) -> list[Item]: ...

    @abstractmethod
    def edit(self, draft: Draft, edit: Edit) -> Draft:
        """The numbers exist, and the texts are masked."""

    @abstractmethod
    def render(self, draft: Draft) -> tuple[Write, ...]:
        """The same draft always gives the same writes. No write means nothing to say."""

    @abstractmethod
    def preview(self, write: Write) -> list[tuple[str, str]]:
        """All of a write's text, in pieces, each with a heading."""

    def notes(self, draft: Draft) -> list[str]:
        """What else a person should know before deciding."""
        return []

    def covered(self, draft: Draft, covers: Callable[[Item], bool]) -> Draft | None:
        """The part that a standing approval may send. Never one that deletes or closes."""
        return None

    def silenced(self, draft: Draft) -> list[Item]:
        """The posted findings that sending it would take back."""
        return []

    def fates(self, draft: Draft) -> dict[str, Fate]:
        """By fingerprint, what it knows of findings that were posted before it."""
        return {one.fingerprint: "withdrawn" for one in self.silenced(draft)}

    def selector_problem(self, selector: str) -> str | None:
        """Why a rule or family that a person names can cover no item of this kind."""
        return None

    def muted(self, draft: Draft, is_muted: Callable[[Item], bool]) -> Draft:
        return draft


def as_stored(value: object) -> Any:
    """As plain JSON, so that it equals what is read back from the proposal's row."""
    return json.loads(json.dumps(msgspec.to_builtins(value)))


def kind_named(name: str) -> Kind[Any]:
    if name not in PACKAGES:
        raise InputError(f"There is no kind of proposal called {name!r}; try `review`.")
    kind: Kind[Any] = importlib.import_module(f"{PACKAGES[name]}.proposal").KIND
    return kind
