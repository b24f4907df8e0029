"""What a whole evaluation may spend on a model."""

from dataclasses import replace
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace as amended

from byleave.jobs.runtime import Runtime
from byleave.jobs.team.spending import spending
from byleave.store.teams import Rules, change_team, rules_of, spent_since

_EVER = datetime.fromtimestamp(0, UTC)


class SpentError(Exception):
    """Says which limit was reached."""


def inherit_caps(operator: Runtime, own: Runtime) -> None:
    """The caps of the evaluation's own database become what the organisation has left."""
    used = spending(operator)
    if used.capped:
        raise SpentError(_capped(used.capped))
    with operator.database.read() as connection:
        rules = rules_of(connection, operator.scope)
    today, month = used.today, used.this_month
    left = Rules(
        daily_spend=rules.daily_spend and rules.daily_spend - today.cost,
        monthly_spend=rules.monthly_spend and rules.monthly_spend - month.cost,
        daily_tokens=rules.daily_tokens and rules.daily_tokens - today.tokens,
        monthly_tokens=rules.monthly_tokens and rules.monthly_tokens - month.tokens,
    )
    with own.database.write() as connection:
        change_team(connection, own.scope, rules=msgspec.to_builtins(left))


def for_next_review(own: Runtime) -> Runtime:
    """The limit on one run's tokens holds for all the reviews together."""
    if why := spending(own).capped:
        raise SpentError(_capped(why))
    with own.database.read() as connection:
        used = spent_since(connection, own.scope, _EVER).tokens
    limits, model = own.settings.limits, own.settings.model
    # With less, a review could fail for want of tokens, and the model would be blamed.
    if used and limits.tokens - used < model.context_tokens:
        raise SpentError(
            f"The evaluation has used {used:,} of its {limits.tokens:,} tokens; "
            "raise BYLEAVE_LIMITS_TOKENS."
        )
    left = amended(limits, tokens=limits.tokens - used)
    return replace(own, settings=amended(own.settings, limits=left))


def _capped(why: str) -> str:
    cause = why.removeprefix("No model was used: ")
    return cause[0].upper() + cause[1:]
