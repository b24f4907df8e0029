"""Changes to what users import and call."""

from collections.abc import Iterable, Iterator

from byleave.code.api.model import ApiChange
from byleave.docs.result import Reason


def api_reasons(changes: Iterable[ApiChange]) -> Iterator[Reason]:
    for change in changes:
        if change.symbol.package.private or not shows(change):
            continue
        place = change.new or change.symbol
        message = f"`{change.name}` {change.description}."
        yield Reason("api", message, change.name, place.path, place.line, change.kind)


def shows(change: ApiChange) -> bool:
    """Whether a user could tell, without a type checker."""
    symbol = change.symbol
    if change.breaking:
        return True
    if change.aspect in ("type", "parameter-type", "parameter-renamed", "unexported"):
        return False
    special = symbol.short_name.startswith("__") or symbol.overrides or symbol.inherited
    # In Python, every `self.x = ...` is public, though few are meant for users.
    state = symbol.kind == "attribute" and symbol.path.endswith(".py") and not symbol.docstring
    return not (change.kind == "added" and (special or state))
