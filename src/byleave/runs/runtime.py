"""The settings, scope and database that every operation is given."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Protocol, TypeVar

from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.store.database import Database

Result = TypeVar("Result")
Pool = Literal["reads", "inbox", "model"]
"""Work waits only for other work of its own pool."""


class Host(Protocol):
    """The server whose request a runtime answers."""

    @property
    def gone(self) -> threading.Event:
        """Set once the client has left, if the work is only for its answer."""

    def run(self, work: Callable[[Any], Any], runtime: "Runtime", pool: Pool) -> Any: ...


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    scope: Scope
    database: Database
    notes: tuple[str, ...] = field(default=(), kw_only=True)
    """What a run must tell its reader, such as why it has no model."""
    host: Host | None = field(default=None, kw_only=True)

    def apart(
        self, work: Callable[..., Result], *args: Any, by_model: bool = False, pool: Pool = "reads"
    ) -> Result:
        """`work(runtime, *args)`, for work that reads a repository. A server does it in a child.

        So `work` is a module's own function, and what it takes and gives can be pickled.
        `by_model` says that it uses the model, if there is one, and needs that much more time.
        """
        if self.host is None:
            return work(self, *args)
        pool = "model" if by_model and self.settings.model.name else pool
        result: Result = self.host.run(partial(_call, work, args), self, pool)
        return result


def _call(work: Callable[..., Result], args: tuple[Any, ...], runtime: Runtime) -> Result:
    return work(runtime, *args)
