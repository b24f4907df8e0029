"""When a bug was in the backlog. The chart and the list of a point's bugs both go by this."""

from datetime import date

from byleave.bugs.answers.days import start_of
from byleave.bugs.answers.sheet import Row


def turns_of(row: Row, moment: float) -> list[float]:
    """When it came in, left, came back and so on. Empty if the data cannot say."""
    if row.created is None or row.open is None:
        return []
    steps = row.steps and [s for s in row.steps if s.opens is not None and s.at <= moment]
    # A history is used only if it is whole: resolved, reopened and so on, to today's state.
    whole = steps and steps[-1].opens == row.open
    if whole and all(step.opens == at % 2 for at, step in enumerate(steps)):
        return [row.created, *(max(step.at, row.created) for step in steps)]
    if row.open:
        return [row.created]
    return [] if row.resolved is None else [row.created, max(row.resolved, row.created)]


def open_at_end_of(day: date, rows: list[Row], moment: float) -> list[Row]:
    end = start_of(day) + 1
    return [row for row in rows if sum(at < end for at in turns_of(row, moment)) % 2]
