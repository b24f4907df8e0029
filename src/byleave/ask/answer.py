"""What a question gives. The fields of `Answer` are the commands' JSON."""

from dataclasses import dataclass
from typing import Any, Protocol

from byleave.ask.agent.state import Choice, Evidence, Fact, Status
from byleave.core.step import Step
from byleave.core.usage import Usage


@dataclass(frozen=True)
class Answer:
    status: Status
    answer: str
    """Plain text, in which backticks mark code."""
    choices: list[Choice]
    """Replies to a clarifying question, if it has a closed set of them."""
    agent: str
    """The first specialist, or else `guard` or `supervisor`."""
    agents: list[str]
    tools: list[str]
    evidence: list[Evidence]
    run: str
    thread: str
    proposal: str | None
    usage: Usage
    steps: list[Step]
    data: list[Fact]
    """Each tool call with its result."""
    query: dict[str, Any] | None
    """The last query of bugs, with its rows."""
    removed_claims: int
    retry_after: int | None
    """In seconds, if the rate limit refused it."""


class Listener(Protocol):
    """Follows a question as it goes. It may be called from another thread, and must not block."""

    def started(self, thread: str, run: str) -> None: ...

    def step(self, step: Step) -> None: ...


class NoListener:
    def started(self, thread: str, run: str) -> None:
        pass

    def step(self, step: Step) -> None:
        pass
