"""An organisation's caps on models. A run that has begun finishes, within its own limits."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

import msgspec

from byleave.core.identity import now
from byleave.runs.runtime import Runtime
from byleave.store.teams import Rules, Spent, rules_of, spent_by_day, spent_since


@dataclass(frozen=True)
class Spending:
    today: Spent
    this_month: Spent
    capped: str | None
    """Why runs use no model now."""


@dataclass(frozen=True)
class SpentOnDay(Spent):
    day: date


def spending_by_day(runtime: Runtime, days: int) -> list[SpentOnDay]:
    """Every one of the last `days`, with today last."""
    first = _today() - timedelta(days=days - 1)
    with runtime.database.read() as connection:
        spent = spent_by_day(connection, runtime.scope, first)
    each = (first.date() + timedelta(days=number) for number in range(days))
    return [SpentOnDay(**vars(spent.get(day, Spent(0.0, 0, 0))), day=day) for day in each]


def spending(runtime: Runtime) -> Spending:
    today = _today()
    with runtime.database.read() as connection:
        rules = rules_of(connection, runtime.scope)
        day = spent_since(connection, runtime.scope, today)
        month = spent_since(connection, runtime.scope, today.replace(day=1))
    why = _reached("daily", day, rules.daily_spend, rules.daily_tokens)
    why = why or _reached("monthly", month, rules.monthly_spend, rules.monthly_tokens)
    return Spending(day, month, why)


def within_caps(runtime: Runtime) -> Runtime:
    """Past a cap, a runtime with no model and a note that says so."""
    if not runtime.settings.model.name:
        return runtime
    with runtime.database.read() as connection:
        rules = rules_of(connection, runtime.scope)
    if rules == Rules(rules.second_person) or not (why := spending(runtime).capped):
        return runtime
    model = msgspec.structs.replace(runtime.settings.model, name="")
    settings = msgspec.structs.replace(runtime.settings, model=model)
    return replace(runtime, settings=settings, notes=(why,))


def _today() -> datetime:
    return now().replace(hour=0, minute=0, second=0, microsecond=0)


def _reached(period: str, spent: Spent, money: float | None, tokens: int | None) -> str | None:
    if tokens is not None and spent.tokens >= tokens:
        return f"No model was used: the organisation has reached its {period} token cap."
    if money is not None and spent.cost >= money:
        return f"No model was used: the organisation has reached its {period} spend cap."
    if money is not None and tokens is None and spent.unpriced_calls:
        return (
            f"No model was used: the {period} spend cap cannot be kept, since some calls have no "
            f"known price; an admin can set a {period} token cap."
        )
    return None
