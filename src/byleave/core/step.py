"""One thing that a run did."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from byleave.core.usage import Usage


@dataclass(frozen=True)
class Step:
    """Whoever makes a step masks it."""

    agent: str
    kind: Literal["code", "model", "tool"]
    detail: str
    started_at: datetime
    seconds: float
    tool: str | None = None
    model: str | None = None
    usage: Usage = field(default_factory=Usage)
    error: str | None = None
