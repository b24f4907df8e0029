"""What a suite is given, and what it reports."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from byleave.runs.runtime import Runtime

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Options:
    limit: int | None = None
    repo: Path | None = None
    """A repository whose own history to replay."""
    seed: int | None = None
    cases: Path | None = None
    against: Path | None = None
    """An earlier run's results."""


@dataclass(frozen=True)
class Trial(Options):
    """One run of one suite."""

    runtime: Runtime
    """With the operator's settings, and a state folder and database that are thrown away."""
    scratch: Path
    progress: Callable[[str], None]
    operator: Runtime | None = None
    """With the operator's own database. Only the meter writes there."""
    suite: str = ""

    def some(self, cases: Sequence[T]) -> list[T]:
        """Within the limit, spread evenly, so that a short trial still meets every sort."""
        count = min(self.limit or len(cases), len(cases))
        return [cases[at * len(cases) // count] for at in range(count)]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    """None where no case bears on it."""
    cases: int
    at_least: float | None = None
    at_most: float | None = None
    count: int | None = None
    """How many of the cases a share stands for."""
    interval: tuple[float, float] | None = None

    @property
    def holds(self) -> bool:
        if self.value is None:
            return True
        low = self.at_least is not None and self.value < self.at_least
        return not low and (self.at_most is None or self.value <= self.at_most)


@dataclass(frozen=True)
class Case:
    name: str
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    """What it takes to draw the same cases again, and the model that met them."""

    model: str | None = None
    revision: str | None = None
    seed: int = 0
    limit: int | None = None


@dataclass(frozen=True)
class Scores:
    figures: tuple[Figure, ...]
    cases: tuple[Case, ...]
    notes: tuple[str, ...] = ()
    complete: bool = True
    """False if something that the suite depends on failed."""
    summary: str = ""
    gated: bool = True
    """False where the bounds leave quality aside, so that keeping them is no pass."""
    interrupted: bool = False
    setup: Setup | None = None


def share(
    name: str, flags: Iterable[bool], at_least: float | None = None, at_most: float | None = None
) -> Figure:
    values = list(flags)
    return Figure(
        name, sum(values) / len(values) if values else None, len(values), at_least, at_most
    )
