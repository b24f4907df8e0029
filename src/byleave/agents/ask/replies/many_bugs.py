"""Counts, lists and breakdowns."""

from byleave.agents.ask.bench import Bench
from byleave.agents.ask.replies.metrics import footing_of_counts, footing_of_times, metrics
from byleave.agents.ask.replies.narrowing import fetch, narrowed, without
from byleave.agents.ask.replies.wording import (
    Data,
    bug_line,
    figure,
    footing,
    mentioning,
    more,
    remember,
    say,
)
from byleave.agents.ask.rules.choices import NONE
from byleave.agents.ask.state import Part
from byleave.core.text import plural

_SHOWN = 10
_SOME_WORDS = "No report has every word"


async def count(bench: Bench, args: Data) -> Part:
    given = await narrowed(bench, args["only"])
    state = given.get("state")
    # With the state left out, the answer can also say of how many.
    of_all = state and not given.keys() & {"dated", "resolution", "status"}
    data = await metrics(bench, without(given, "state") if of_all else given)
    if not state:
        said = _totals(data, given)
    elif data[state] is None:
        said = f"The data cannot say how many of the {plural(data['total'], 'bug')} are {state}."
    elif given.get("dated") == "resolved":
        counted = plural(data["total"], _noun(given)) + mentioning(given)
        said = f"{counted} {'was' if data['total'] == 1 else 'were'} resolved in that period."
    else:
        whole = f", of {data['total']:,} in all" if of_all else ""
        said = f"{_there_are(data[state], given)}{whole}."
    return say(bench, [said, *footing_of_counts(data, given)])


async def listing(bench: Bench, args: Data) -> Part:
    given = await narrowed(bench, args["only"])
    given.setdefault("type", "all" if given.keys() == {"query"} else "bug")  # As a search does.
    limit = args.get("limit", _SHOWN)
    found = await fetch(bench, "search_bugs", given, sort=args.get("sort"), limit=limit)
    bugs = found["results"]
    remember(bench, bugs)
    if any(note.startswith(_SOME_WORDS) for note in found["basis"]["notes"]):
        lines = [f"No report has all of “{given['query']}”. The nearest:", *map(bug_line, bugs)]
    else:
        head = f"I found {_counted(found['total'], given)}{':' if bugs else '.'}"
        lines = [head, *map(bug_line, bugs), more(found["total"], len(bugs)) or ""]
    return say(bench, [*lines, *footing(found, _SOME_WORDS)])


async def stats(bench: Bench, args: Data) -> Part:
    given = without(await narrowed(bench, args["only"]), "state")
    data = await metrics(bench, given)
    lines = [_totals(data, given), _time(data)]
    for field in ("priority", "severity"):
        shares = [(one["name"], one["open"]) for one in data[f"by_{field}"] or ()]
        lines.append(_shares(f"Open bugs by {field}", shares))
    return say(bench, [*lines, *footing_of_times(data)])


async def resolve_time(bench: Bench, args: Data) -> Part:
    data = await metrics(bench, without(await narrowed(bench, args["only"]), "state"))
    said = _time(data) or "The data cannot say: no resolved bug has both dates."
    return say(bench, [said, *footing_of_times(data)])


async def breakdown(bench: Bench, args: Data) -> Part:
    given, field = await narrowed(bench, args["only"]), args["field"]
    data = await metrics(bench, given, by=field)
    in_order_of_rank = field in ("priority", "severity")
    groups = data[f"by_{field}" if in_order_of_rank else "groups"] or ()
    shares = [(one["name"], one["total"]) for one in groups]
    named = [share for share in shares if share[0] != NONE][: args.get("limit")]
    what = f"{given.get('state', '')} {_noun(given)}s{mentioning(given)} by {field}".lstrip()
    lines = [_shares(what[0].upper() + what[1:], named) or f"No bug here has a {field}."]
    lines += [f"With no {field}: {size:,}." for name, size in shares if name == NONE]
    lines += [note for note in data["basis"]["notes"] if f"groups by {field} " in note]
    return say(bench, [*lines, *footing_of_counts(data, given)])


def _noun(given: Data) -> str:
    return "bug" if given.get("type", "bug").lower() == "bug" else "report"


def _counted(total: int, given: Data) -> str:
    return plural(total, f"{given.get('state', '')} {_noun(given)}".lstrip()) + mentioning(given)


def _there_are(total: int, given: Data) -> str:
    return f"There {'is' if total == 1 else 'are'} {_counted(total, given)}"


def _totals(data: Data, given: Data) -> str:
    said = _there_are(data["total"], given)
    if data["open"] is None:
        return f"{said}."
    return f"{said}: {data['open']:,} open and {data['resolved']:,} resolved."


def _time(data: Data) -> str | None:
    if data["median_days_to_resolve"] is None:
        return None
    median, slow = (figure(data[f"{name}_days_to_resolve"]) for name in ("median", "p90"))
    return (
        f"The median time to resolve is {median} days, and the 90th percentile is {slow} days, "
        f"over {plural(data['timed'], 'resolved bug')}."
    )


def _shares(what: str, shares: list[tuple[str, int | None]]) -> str | None:
    listed = ", ".join(f"{name} {figure(size)}" for name, size in shares if size != 0)
    return f"{what}: {listed}." if listed else None
