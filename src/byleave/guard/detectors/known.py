"""Finding values that are already known to be secret, in time that ignores how many there are."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from byleave.guard.detectors.hit import MASK, Span
from byleave.guard.detectors.values import is_common

_SHORTEST = 6
_LONG = 15
"""From this length on, a value cannot be part of another word by chance."""
_FEW = 32
_CUT, _LONGEST_CUT = "…", 400


class KnownValues:
    def __init__(self, values: Iterable[str]) -> None:
        lines = {line.strip() for value in values for line in value.split("\n")}
        kept = {v for v in lines if len(v) >= _SHORTEST and v not in MASK and not is_common(v)}
        self._values = kept
        self._long = _Group({value for value in kept if len(value) >= _LONG}, _LONG)
        self._short = _Group({value for value in kept if len(value) < _LONG}, _SHORTEST)

    def spans(self, text: str) -> Iterator[Span]:
        yield from self._long.spans(text)
        for start, end in self._short.spans(text):
            before = text[max(0, start - 2) : start]
            joined = _in_word(before[-1:]) and before not in ("\\n", "\\t")
            if not joined and not _in_word(text[end : end + 1]):
                yield start, end
        end = text.find(_CUT) if self._values else -1
        while end >= 0:
            for value, size in self._beginnings.get(text[max(0, end - _SHORTEST) : end], ()):
                if text.endswith(value[:size], 0, end):
                    yield end - size, end
            end = text.find(_CUT, end + 1)

    @cached_property
    def _beginnings(self) -> dict[str, list[tuple[str, int]]]:
        """What is left of a value in text that was shortened, by its last characters."""
        found: dict[str, list[tuple[str, int]]] = {}
        for value in self._values:
            for size in range(_SHORTEST, min(len(value), _LONGEST_CUT)):
                found.setdefault(value[size - _SHORTEST : size], []).append((value, size))
        return found


class _Group:
    """Values of at least `length` characters.

    With many of them, the text is sampled at a fixed stride. Any occurrence covers a sample with
    its last `length` characters, so an index of those endings finds them all.
    """

    def __init__(self, values: set[str], length: int) -> None:
        self._values = values
        self._stride = (length + 1) // 2
        self._width = length + 1 - self._stride
        self._index: dict[str, set[tuple[int, int]]] = {}
        for value in values if len(values) > _FEW else ():
            for offset in range(len(value) - length, len(value) - length + self._stride):
                sample = value[offset : offset + self._width]
                self._index.setdefault(sample, set()).add((offset, len(value)))

    def spans(self, text: str) -> Iterator[Span]:
        return self._sampled(text) if self._index else self._searched(text)

    def _searched(self, text: str) -> Iterator[Span]:
        for value in self._values:
            start = text.find(value)
            while start >= 0:
                yield start, start + len(value)
                start = text.find(value, start + len(value))

    def _sampled(self, text: str) -> Iterator[Span]:
        for at in range(0, len(text), self._stride):
            for offset, size in self._index.get(text[at : at + self._width], ()):
                if at >= offset and text[at - offset : at - offset + size] in self._values:
                    yield at - offset, at - offset + size


def _in_word(character: str) -> bool:
    return character.isalnum() or character == "_"
