"""What the process is at work on. Only a command in a terminal shows it, by `cli/status.py`."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(eq=False)
class Stage:
    words: str
    """They may be changed as it goes."""


_stages: list[Stage] = []


@contextmanager
def stage(words: str) -> Iterator[Stage]:
    _stages.append(begun := Stage(words))
    try:
        yield begun
    finally:
        _stages.remove(begun)


def counted(words: str, items: Collection[Item]) -> Iterator[Item]:
    """The items, within a stage such as `Triaging: 3 of 40`."""
    with stage(words) as counting:
        for number, item in enumerate(items, 1):
            counting.words = f"{words}: {number:,} of {len(items):,}"
            yield item


def latest_stage() -> str:
    return "".join(one.words for one in _stages[-1:])
