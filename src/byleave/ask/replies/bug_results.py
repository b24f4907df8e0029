"""A tool's result about many bugs, in words."""

from collections.abc import Iterator

from byleave.ask.replies.wording import Data, bug_line, factors_of, figure, more, risk_of
from byleave.core.text import plural

# No yes or no, since the question may have been "is it ready?" or "is it blocked?".
_VERDICTS = {
    "ready": "By its bugs, {} is ready to ship.",
    "at_risk": "{} is at risk.",
    "blocked": "{} is blocked.",
    "unknown": "I cannot tell whether {} is safe to ship.",
}
_SERIES = ("created", "resolved", "backlog", "in_sprint", "still_open")
_SECTIONS = {"new_serious": "New and serious", "reopened": "Reopened", "quiet": "Serious and quiet"}


def in_words(tool: str, data: Data, offset: int) -> tuple[list[str], list[str]]:
    """The lines, and the keys of the bugs that they list."""
    lines = [*filter(None, _query(data, offset) if tool == "query_bugs" else _FIGURES[tool](data))]
    bugs = data["rows"] if data.get("show") else data.get("blockers") or ()
    return lines, [bug["key"] for bug in bugs] if isinstance(bugs, list) else []


def _query(data: Data, offset: int) -> Iterator[str]:
    rows, names = data["rows"], data["columns"]
    if data["matched"] is None:
        yield "The data cannot say."
        return
    covers = data["basis"]["covers"].split(", ")
    noun = f"{'open ' * ('open' in covers)}{'bug' if covers[0] == 'bugs' else 'issue'}"
    is_narrowed = {*covers} - {"bugs", "every type", "open"}
    bugs = plural(data["matched"], f"{'matching ' * bool(is_narrowed)}{noun}")

    def cells(row: Data, keys: list[str]) -> list[str]:
        return [f"{names[key]}: {figure(row[key])}" for key in keys]

    if data["show"]:
        own = [
            key for key in data["show"][4:] if key != "created" or data["sort"] != ["created:desc"]
        ]
        leads = rows and own and not offset
        leads = leads and cells(rows[0], own) not in (cells(row, own) for row in rows[1:2])
        first = f", and the first is {rows[0]['key']}" if leads else ""
        yield f"I found {bugs}{first}{':' if rows else '.'}"
        yield from (bug_line(row, *cells(row, own)) for row in rows)
    elif data["group_by"]:
        keys, measures = [*names][: len(data["group_by"])], data["measure"]
        what, by = (" and ".join(names[key] for key in some) for some in (measures, keys))
        yield f"Of {bugs} in {plural(data['total_rows'], 'group')}, the {what} by {by}:"
        for row in rows:
            group = ", ".join("(none)" if row[key] is None else str(row[key]) for key in keys)
            yield f"- {group}: {', '.join(figure(row[key]) for key in measures)}"
    elif data["measure"] == ["count"]:
        yield f"There {'is' if data['matched'] == 1 else 'are'} {bugs}."
    else:
        yield f"Of {bugs}, {'; '.join(cells(rows[0], data['measure']))}."


def _release(data: Data) -> Iterator[str | None]:
    yield f"{_VERDICTS[data['verdict']].format(data['release'])} {data['reason']}"
    yield from (f"{bug_line(bug)}: {bug['why']}" for bug in data["blockers"])
    yield more(data["blocking"] or 0, len(data["blockers"]))
    if data["open"]:
        among = f"{data['open']:,} of {plural(data['total'], 'bug')}"
        yield f"Open: {among}. Risk: {figure(data['score'])} of 100."
    if data["riskiest"]:
        yield "The riskiest that do not block it:"
        yield from (bug_line(bug, risk_of(bug)) for bug in data["riskiest"][:3])


def _components(data: Data) -> Iterator[str | None]:
    found = data["components"]
    if len(found) != 1:
        top = ", level with ".join(
            one["name"] for one in found if one["score"] == found[0]["score"]
        )
        yield f"The riskiest component is {top}." if found else "None can be ranked."
    for one in found:
        facts = f"risk {figure(one['score'])} of 100, {figure(one['open'])} open"
        yield f"- {one['name']}: {facts}. Factors: {factors_of(one) or 'none'}."


def _trends(data: Data) -> Iterator[str | None]:
    known = [point for point in data["points"] if point["backlog"] is not None]
    if len(known) > 1:
        first, last = (f"{one['backlog']:,} in {one['period']}" for one in (known[0], known[-1]))
        change = known[-1]["backlog"] - known[0]["backlog"]
        verb = "grew" if change > 0 else "shrank" if change else "went"
        yield f"The backlog {verb} from {first} to {last}."
    for point in data["points"]:
        series = [name for name in _SERIES if point[name] is not None]
        facts = ", ".join(f"{name.replace('_', ' ')} {point[name]:,}" for name in series)
        yield f"- {point['period']}: {facts or 'unknown'}{' (part of it)' * point['partial']}"
    yield from _spikes(data)


def _digest(data: Data) -> Iterator[str | None]:
    counts = ", ".join(f"{figure(data[name])} {name}" for name in ("created", "resolved", "open"))
    yield f"From {data['since']} to {data['until']}: {counts}."
    yield f"Blockers: {figure(data['blockers'])}."
    for one in data["releases"]:
        yield f"- {one['release'] or 'No release'}: {one['blockers']:,} ({', '.join(one['keys'])})"
    yield from _spikes(data)
    for name, heading in _SECTIONS.items():
        yield f"{heading}: {figure(data[name]['total'])}."
        yield from map(bug_line, data[name]["bugs"][:3])


def _spikes(data: Data) -> Iterator[str]:
    for one in data["spikes"]:
        count, usual = figure(one["count"]), figure(one["usual"])
        yield f"Spike in {one['period']}: {count} {one['series']}, where {usual} is usual."


_FIGURES = {
    "get_release_risk": _release,
    "get_component_risk": _components,
    "get_bug_trends": _trends,
    "get_bug_digest": _digest,
}
