"""The questions, and what is expected of each."""

from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from byleave.core.toml import Table, load_packaged


class Expected(Table, frozen=True):
    """In every text, `a|b` accepts either."""

    name: str
    asks: tuple[str, ...]
    status: str = "answered"
    agents: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    says: tuple[str, ...] = ()
    leads: tuple[str, ...] = ()
    """Must be in the first line, so that a table of every figure does not pass."""
    never: tuple[str, ...] = ()
    most_keys: int | None = None
    most_calls: int = 2
    constrained: bool = False
    """It states a filter, a count or a prohibition."""
    recovers: bool = False
    """It names something that does not exist."""


class _File(Table, frozen=True):
    groups: tuple[Expected, ...]


@dataclass(frozen=True)
class Question:
    messages: list[str]
    """The answer to the last one is scored."""
    expected: Expected

    @property
    def name(self) -> str:
        return " >> ".join(self.messages)


def load_groups() -> tuple[Expected, ...]:
    return load_packaged(__package__, "cases.toml", _File).groups


def load_questions(truths: dict[str, list[str]]) -> list[Question]:
    def filled(texts: tuple[str, ...]) -> tuple[str, ...]:
        """`=name` stands for the texts of that truth."""
        choices = (truths[text[1:]] if text.startswith("=") else [text] for text in texts)
        return tuple(chain.from_iterable(choices))

    groups = (
        replace(one, says=filled(one.says), leads=filled(one.leads), never=filled(one.never))
        for one in load_groups()
    )
    return [Question(ask.split(" >> "), group) for group in groups for ask in group.asks]
