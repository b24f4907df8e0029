"""Counts, lists and breakdowns."""

from byleave.agents.ask.bench import Bench, ToolFailedError
from byleave.agents.ask.replies.narrowing import fetch, narrowed
from byleave.agents.ask.replies.wording import Data, bug_line, figure, footing, more, remember, say
from byleave.agents.ask.state import Part
from byleave.core.text import plural
from byleave.core.words import fold

_SHOWN = 10


async def count(bench: Bench, args: Data) -> Part:
    given = await narrowed(bench, args["only"])
    remember(bench, [])
    if given.get("dated") == "resolved":
        return await _resolved_in(bench, given)
    given.pop("dated", None)
    state, status = given.get("state"), given.pop("status", None)
    rest = {name: value for name, value in given.items() if name != "state"}
    if not status and not rest.keys() <= bench.parameters("get_bug_metrics").keys():
        found = await fetch(bench, "search_bugs", {"type": "bug", **given}, limit=3)
        remember(bench, found["results"])
        rest_of_them = more(found["total"], len(found["results"]))
        counted = _there_are(found["total"], state)
        return say(
            bench,
            [
                counted,
                *map(bug_line, found["results"]),
                rest_of_them,
                *footing(found, *wording(given)),
            ],
        )
    data = await fetch(bench, "get_bug_metrics", rest)
    if status:
        shares = data["by_status"] or []
        named = [
            one
            for one in shares
            if fold(one["name"]).replace(" ", "") == fold(status).replace(" ", "")
        ]
        if not named:
            names = ", ".join(one["name"] for one in shares) or "none"
            return say(
                bench,
                [f"No bug has the status “{status}”; the statuses are: {names}.", *footing(data)],
            )
        said = f"{plural(named[0]['total'], 'bug has', 'bugs have')} the status {named[0]['name']}."
    elif state and data[state] is None:
        said = f"The data cannot say how many of the {plural(data['total'], 'bug')} are {state}."
    elif state:
        said = f"{_there_are(data[state], state).removesuffix('.')}, of {data['total']:,} in all."
    else:
        said = _totals(data)
    return say(bench, [said, *footing(data)])


async def listing(bench: Bench, args: Data) -> Part:
    given = await narrowed(bench, args["only"])
    if given.get("dated") == "both":
        del given["dated"]
    if given.keys() != {"query"}:  # A plain search covers every type.
        given.setdefault("type", "bug")
    found = await fetch(
        bench, "search_bugs", given, sort=args.get("sort"), limit=args.get("limit", _SHOWN)
    )
    bugs = found["results"]
    remember(bench, bugs)
    head = f"I found {plural(found['total'], 'report')}{':' if bugs else '.'}"
    rest = more(found["total"], len(bugs))
    return say(bench, [head, *map(bug_line, bugs), rest, *footing(found, *wording(given))])


async def stats(bench: Bench, args: Data) -> Part:
    data, _ = await _metrics(bench, args)
    lines = [
        _totals(data),
        _time(data),
        *(_shares(data, one, "open") for one in ("priority", "severity")),
    ]
    return say(bench, [*lines, *footing(data)])


async def resolve_time(bench: Bench, args: Data) -> Part:
    data, _ = await _metrics(bench, args)
    return say(
        bench,
        [_time(data) or "The data cannot say: no resolved bug has both dates.", *footing(data)],
    )


async def breakdown(bench: Bench, args: Data) -> Part:
    data, state = await _metrics(bench, args)
    said = (
        _shares(data, args["field"], state) or f"The data gives no {args['field']} for these bugs."
    )
    return say(bench, [said, *footing(data)])


def wording(given: Data) -> list[str]:
    return [f"with “{given['query']}” in the text"] if "query" in given else []


async def _metrics(bench: Bench, args: Data) -> tuple[Data, str | None]:
    given = await narrowed(bench, args["only"])
    state = given.pop("state", None)
    remember(bench, [])
    return await fetch(bench, "get_bug_metrics", given), state


async def _resolved_in(bench: Bench, given: Data) -> Part:
    dates = {name: value for name, value in given.items() if name not in ("state", "dated")}
    data = await fetch(bench, "get_bug_trends", {"since": "1990-01-01", **dates})
    counts = [point["resolved"] for point in data["points"]]
    if None in counts or any("Only the last" in note for note in data["basis"]["notes"]):
        raise ToolFailedError(
            "The data cannot say how many were resolved in that period.", "needs_input"
        )
    period = " ".join(
        f"{word} {given[name]}"
        for word, name in (("from", "since"), ("to", "until"))
        if name in given
    )
    return say(
        bench, [f"{plural(sum(counts), 'bug was', 'bugs were')} resolved {period}.", *footing(data)]
    )


def _there_are(total: int, state: str | None) -> str:
    return (
        f"There {'is' if total == 1 else 'are'} "
        f"{plural(total, f'{state} bug' if state else 'bug')}."
    )


def _totals(data: Data) -> str:
    said = _there_are(data["total"], None)
    return (
        said
        if data["open"] is None
        else f"{said[:-1]}: {data['open']:,} open and {data['resolved']:,} resolved."
    )


def _time(data: Data) -> str | None:
    if data["median_days_to_resolve"] is None:
        return None
    median, slow = (figure(data[f"{name}_days_to_resolve"]) for name in ("median", "p90"))
    return (
        f"The median time to resolve is {median} days, and the 90th percentile is {slow} days, "
        f"over {plural(data['timed'], 'resolved bug')}."
    )


def _shares(data: Data, field: str, state: str | None) -> str | None:
    def size(share: Data) -> int | None:
        if state is None or share["open"] is None:
            return None if state else share["total"]
        return int(share["open"] if state == "open" else share["total"] - share["open"])

    shares = [(one["name"], size(one)) for one in data[f"by_{field}"] or () if size(one) != 0]
    if field not in ("priority", "severity"):
        shares.sort(key=lambda share: -(share[1] or 0))
    listed = ", ".join(f"{name} {figure(number)}" for name, number in shares)
    what = f"{state.capitalize()} bugs" if state else "Bugs"
    return f"{what} by {field}: {listed}." if shares else None
