"""Cutting a result to a size that a model can take, and saying what was left out."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta

from byleave.core.errors import InputError
from byleave.models.protocol import estimate_tokens

Item = TypeVar("Item")
Offset = Annotated[int, Meta(ge=0, le=10**9, description="next_offset of the last page")]

_LINE_CHARS = 2000
_CLIPPED = "more characters left out)"


@dataclass(frozen=True, kw_only=True)
class Paged:
    """What every paged result carries."""

    next_offset: int | None = None
    left_out: str | None = None


@dataclass(frozen=True, kw_only=True)
class Page(Paged, Generic[Item]):
    items: list[Item]

    @property
    def paging(self) -> dict[str, Any]:
        """The fields of `Paged`, for the result that holds these items."""
        return {"next_offset": self.next_offset, "left_out": self.left_out}


def page(
    items: Iterable[Item], offset: int, tokens: int, noun: str, most: int | None = None
) -> Page[Item]:
    """As many items from `offset` as fit, and at least one. An iterator is read no further."""
    shown: list[Item] = []
    for item in islice(items, offset, None):
        tokens -= estimate_tokens(msgspec.json.encode(item).decode())
        if shown and (tokens < 0 or len(shown) == most):
            end = offset + len(shown)
            more = f"{len(items) - end:,} more" if isinstance(items, Sized) else "More"
            left_out = f"{more} {noun}; call again with offset={end}."
            return Page(items=shown, next_offset=end, left_out=left_out)
        shown.append(item)
    if offset and not shown:
        raise InputError(f"Offset {offset} is past the last of the {noun}; give a smaller one.")
    return Page(items=shown)


def is_clipped(text: str) -> bool:
    return _CLIPPED in text


def clip(line: str, limit: int = _LINE_CHARS) -> str:
    """Keeps one minified line from filling a page. Mask it first."""
    if len(line) <= limit:
        return line
    return f"{line[:limit]}… ({len(line) - limit:,} {_CLIPPED}"
