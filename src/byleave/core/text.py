"""Small pieces of wording."""

from collections.abc import Sequence


def first_few(things: Sequence[str], limit: int) -> str:
    """Such as `a, b and 3 more`."""
    more = f" and {len(things) - limit:,} more" if len(things) > limit else ""
    return ", ".join(things[:limit]) + more


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
