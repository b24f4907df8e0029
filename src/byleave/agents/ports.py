"""What agents are handed, so that they need no store and no repository."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from byleave.core.step import Step
from byleave.core.tool_result import ToolResult
from byleave.models.protocol import ToolSpec


class Journal(Protocol):
    """What the run has done, also before it was interrupted."""

    @property
    def steps(self) -> Sequence[Step]: ...

    @property
    def replays(self) -> Mapping[str, Any]: ...

    async def record(self, step: Step, key: str = "", value: object = None) -> None:
        """With a `key`, the JSON `value` joins `replays` in the same transaction."""


class Toolbox(Protocol):
    @property
    def specs(self) -> tuple[ToolSpec, ...]: ...

    async def call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        """Refuses what is not in `specs`."""
