"""What every reader of an export is given."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from byleave.core.settings.bugs import BugSettings

DateOrder = Literal["day-first", "month-first"]
DateStyle = tuple[tuple[str, ...], str]
"""The titles of a table's date columns, and the mark between day and month. Pages share it."""


@dataclass(frozen=True)
class Reading:
    settings: BugSettings
    warn: Callable[[str], None]
    skip: Callable[[str], None]
    """Takes the place and the reason, for a record that cannot be read."""
    mapping: Mapping[str, str] = field(default_factory=dict)
    """The user's own columns, each with a field of the model or `ignore`."""
    date_order: DateOrder | None = None
    order_elsewhere: Callable[[DateStyle], DateOrder | None] = lambda _: None
    """What the other tables of the import show, for one whose own dates do not tell."""
    left_out: Counter[str] = field(default_factory=Counter)
    """Records that are no bugs, by what they are."""
