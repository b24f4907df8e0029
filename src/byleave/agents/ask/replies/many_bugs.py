"""Counts, lists, breakdowns and comparisons."""

from byleave.agents.ask.bench import Bench
from byleave.agents.ask.replies.narrowing import fetch, in_trackers_words, narrowed
from byleave.agents.ask.replies.wording import (
    Data,
    ask_back,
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
# The notes of `get_bug_metrics` that concern only one of its figures.
_ON_TIME = ("Time to resolve leaves out",)
_ON_DATES = ("Many were ",)
_ON_GROUPS = ("Only the 20 largest", "The count of ")
_SOME_WORDS = "No report has every word"
_DATES = {"since", "until", "as_of"}


async def count(bench: Bench, args: Data) -> Part:
    given = await narrowed(bench, args["only"])
    remember(bench, [])
    state = given.get("state")
    # With the state left out, the answer can also say of how many.
    of_all = state and not given.keys() & {"dated", "resolution", "status"}
    data = await fetch(bench, "get_bug_metrics", _without(given, "state") if of_all else given)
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
    return say(bench, [said, *_footing_of_counts(data, given)])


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
    given = _without(await narrowed(bench, args["only"]), "state")
    data = await _metrics(bench, given)
    lines = [_totals(data, given), _time(data)]
    for field in ("priority", "severity"):
        shares = [(one["name"], one["open"]) for one in data[f"by_{field}"] or ()]
        lines.append(_shares(f"Open bugs by {field}", shares))
    return say(bench, [*lines, *footing(data, *_ON_GROUPS)])


async def resolve_time(bench: Bench, args: Data) -> Part:
    data = await _metrics(bench, _without(await narrowed(bench, args["only"]), "state"))
    said = _time(data) or "The data cannot say: no resolved bug has both dates."
    return say(bench, [said, *footing(data, *_ON_GROUPS)])


async def breakdown(bench: Bench, args: Data) -> Part:
    given, field = await narrowed(bench, args["only"]), args["field"]
    data = await _metrics(bench, given, by=field)
    in_order_of_rank = field in ("priority", "severity")
    groups = data[f"by_{field}" if in_order_of_rank else "groups"] or ()
    shares = [(one["name"], one["total"]) for one in groups]
    named = [share for share in shares if share[0] != NONE][: args.get("limit")]
    what = f"{given.get('state', '')} {_noun(given)}s{mentioning(given)} by {field}".lstrip()
    lines = [_shares(what[0].upper() + what[1:], named) or f"No bug here has a {field}."]
    lines += [f"With no {field}: {size:,}." for name, size in shares if name == NONE]
    lines += [note for note in data["basis"]["notes"] if f"groups by {field} " in note]
    return say(bench, [*lines, *_footing_of_counts(data, given)])


async def comparison(bench: Bench, args: Data) -> Part:
    first = await narrowed(bench, args["only"])
    other = await in_trackers_words(bench, args["other"])
    second = first | other
    if first == second or not other.keys() - {"dated"} <= first.keys():
        return ask_back(bench, "I cannot tell which two to compare; say, for example, “A vs B”.")
    if args["measure"] == "resolve_time":
        first, second = _without(first, "state"), _without(second, "state")
    sides = [await _metrics(bench, given) for given in (first, second)]
    if args["measure"] == "resolve_time":
        values = [f"median {figure(side['median_days_to_resolve'])} days" for side in sides]
        notes = [footing(side, *_ON_GROUPS)[1:] for side in sides]
    else:
        values = [f"{side['total']:,}" for side in sides]
        notes = [_footing_of_counts(side, first)[1:] for side in sides]
    lines = [f"- {side['basis']['covers']}: {one}" for side, one in zip(sides, values, strict=True)]
    as_of = sides[0]["basis"]["as_of"]
    ends = ", part way through a period" * any(
        given.get("until", "") > as_of for given in (first, second)
    )
    head = f"{values[0].capitalize()} against {values[1]}:"
    return say(
        bench, [head, *lines, f"Data as of {as_of}{ends}.", *dict.fromkeys(notes[0] + notes[1])]
    )


async def _metrics(bench: Bench, given: Data, **own: str) -> Data:
    remember(bench, [])
    return await fetch(bench, "get_bug_metrics", given, **own)


def _without(given: Data, name: str) -> Data:
    return {field: value for field, value in given.items() if field != name}


def _footing_of_counts(data: Data, given: Data) -> list[str]:
    return footing(data, *_ON_TIME, *_ON_GROUPS, *(() if given.keys() & _DATES else _ON_DATES))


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
