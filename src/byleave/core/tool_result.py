"""What a call of a tool gives an agent."""

from dataclasses import dataclass
from typing import Any

from byleave.core.errors import ErrorCode


@dataclass(frozen=True)
class ToolResult:
    text: str
    """For a model to read."""
    data: dict[str, Any] | None = None
    is_error: bool = False
    code: ErrorCode | None = None
    proposal: str | None = None
    """The id of the proposal that the call made."""
    untrusted: str | None = None
    """A warning to pass on: the result quotes text that tries to steer a model."""
