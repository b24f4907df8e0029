"""Bugs over time."""

from byleave.agents.ask.bench import Bench
from byleave.agents.ask.replies.narrowing import fetch, narrowed, narrowed_to_the_open
from byleave.agents.ask.replies.wording import (
    Data,
    ask_back,
    bug_line,
    figure,
    footing,
    more,
    remember,
    say,
)
from byleave.agents.ask.state import Part
from byleave.core.text import plural

_SHOWN = 10
_MAX_PERIODS = 24


async def trends(bench: Bench, args: Data) -> Part:
    data = await fetch(
        bench, "get_bug_trends", await narrowed_to_the_open(bench, args["only"]), by=args.get("by")
    )
    remember(bench, [])
    points = data["points"][-_MAX_PERIODS:]
    lines = [_direction(points), *map(_point, points)]
    if len(points) < len(data["points"]):
        lines.append(f"Only the last {_MAX_PERIODS} periods are shown.")
    for spike in data["spikes"]:
        usual = figure(spike["usual"])
        lines.append(
            f"Spike in {spike['period']}: {spike['count']:,} {spike['series']}, where "
            f"{usual} is usual."
        )
    return say(bench, [*lines, *footing(data)])


async def aging(bench: Bench, args: Data) -> Part:
    given, limit = await narrowed_to_the_open(bench, args["only"]), args.get("limit", _SHOWN)
    which = {"days": 0, "sort": "oldest"} if args.get("oldest") else {"days": args.get("days")}
    data = await fetch(bench, "get_aging_bugs", given, limit=limit, **which)
    bugs = data["results"]
    if data["total"] is None:
        return say(bench, ["The data cannot say how old the open bugs are.", *footing(data)])
    if args.get("oldest"):
        head = f"The oldest of {plural(data['open'], 'open bug')}{':' if bugs else ' is none.'}"
    else:
        head = (
            f"{plural(data['total'], 'bug has', 'bugs have')} been open for at least "
            f"{data['days']:,} days"
        )
        head += f", of {data['open']:,} open."
        head += f" {data['stale']:,} had no update for as long." if data["stale"] else ""
        head += " The gravest first:" * bool(bugs)
    remember(bench, bugs)
    listed = (bug_line(bug, plural(bug["age_days"], "day")) for bug in bugs)
    return say(bench, [head, *listed, more(data["total"], len(bugs)), *footing(data)])


async def reopened(bench: Bench, args: Data) -> Part:
    given = await narrowed(bench, args["only"])
    if given.keys() & {"since", "until"} and "dated" not in given:
        return ask_back(bench, "I cannot narrow by the date of reopening; say “filed in ...”.")
    data = await fetch(bench, "get_reopened_bugs", given, limit=args.get("limit", _SHOWN))
    remember(bench, data["results"])
    if data["total"] is None:
        head = "The data cannot say how many bugs were reopened."
    else:
        rate = f", {figure(100 * data['rate'])}% of those ever resolved" if data["rate"] else ""
        head = f"{plural(data['total'], 'bug was', 'bugs were')} reopened{rate}."
    listed = (
        bug_line(bug, bug["reopens"] and f"reopened {plural(bug['reopens'], 'time')}")
        for bug in data["results"]
    )
    return say(bench, [head, *listed, *footing(data)])


def _direction(points: list[Data]) -> str | None:
    known = [point for point in points if point["backlog"] is not None]
    if len(known) < 2:
        return None
    first, last = known[0], known[-1]
    verb = "grew" if last["backlog"] > first["backlog"] else "shrank"
    if first["backlog"] == last["backlog"]:
        return (
            f"The backlog was {last['backlog']:,} at the end of both {first['period']} and "
            f"{last['period']}."
        )
    return (
        f"The backlog {verb} from {first['backlog']:,} in {first['period']} to "
        f"{last['backlog']:,} in {last['period']}."
    )


def _point(point: Data) -> str:
    names = ("created", "resolved", "backlog", "in_sprint", "still_open")
    facts = ", ".join(
        f"{name.replace('_', ' ')} {point[name]:,}" for name in names if point[name] is not None
    )
    return f"- {point['period']}: {facts or 'unknown'}" + " (part of the period)" * bool(
        point["partial"]
    )
