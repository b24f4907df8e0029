"""From a question's tokens to a query. One that has no place for a token is declined."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from byleave.ask.rules.bug_conditions import Reading, UnreadError, fields_in, take, values_of
from byleave.ask.rules.bug_words import Names
from byleave.ask.rules.grammar import Token
from byleave.bugs.query.periods import PERIODS, days_in

MAX_LISTED = 50
_TOOLS = {
    "digest": "get_bug_digest",
    "release": "get_release_risk",
    "components": "get_component_risk",
    "trends": "get_bug_trends",
}
_STATS = ["count", "count:state=open", "median:days_to_resolve", "p90:days_to_resolve"]
_SHAPES = {"count", "stat", "metric", "field", "by", "top", "sort", "percent", "measure", "figure"}
_SPAN = r"(?:created|resolved|updated)(=|>=|>)(\d[\dQW-]*)(?:\.\.(\d[\dQW-]*))?"
_BY_RISK = Token("sort", "risk:desc")
# A follow-up that gives one of a kind replaces all of that kind.
_KINDS = ({"state", "status", "resolution"}, {"priority", "severity", "rank"})


class Plan(Struct):
    """A call of a tool. A thread keeps the last one for its follow-ups."""

    tool: str = "query_bugs"
    asked: list[str] = []
    """The question's own conditions."""
    implied: list[str] = []
    """Those that its measure or its order needs."""
    arguments: dict[str, Any] = {}
    notes: list[str] = []
    picked: str = ""
    """The few bugs that a ranking listed, which "those" then means."""
    per: str = ""
    """A period, such as `month`, for which the count is to be given on average."""

    @property
    def is_a_query(self) -> bool:
        return self.tool == "query_bugs"


def plan_of(tokens: list[Token], names: Names, last: Plan | None) -> Plan:
    kinds = {token.kind for token in tokens}
    narrows = next((one.kind for one in tokens if one.kind in ("those", "noun")), "") == "those"
    opens_with_those = "those" in [one.kind for one in tokens[:2]]
    is_elliptic, _ = take(tokens, "also"), take(tokens, "those")
    if narrows and not last and kinds.isdisjoint(("word", "noun")) and opens_with_those:
        raise UnreadError("I do not know which bugs you mean; ask the whole question.")
    reshapes = kinds <= _SHAPES - {"figure"} and not kinds >= {"field", "sort"}
    is_bare = "noun" not in kinds and (
        not kinds & _SHAPES or (reshapes and last and last.is_a_query)
    )
    last = last if narrows or is_elliptic or is_bare else None
    sides = [Reading(side, names, last.asked if last else []) for side in _sides(tokens)]
    reading = sides[0]
    asked = [one for one in reading.where if all(one in side.where for side in sides)]
    compared = [
        " and ".join(c for c in side.where if c not in asked) or "type=all" for side in sides
    ]
    if last:
        new = [one for side in sides for one in side.where if "!=" not in one and not narrows]
        replaced = fields_in(new).union(*(kind for kind in _KINDS if kind & fields_in(new)))
        kept = [*last.asked, *last.implied, last.picked] if narrows else last.asked
        kept = [*(one for one in last.implied if one == "type=bug"), *kept]
        asked = [one for one in kept if one and not fields_in([one]) & replaced] + asked
    if last and not (kinds & _SHAPES or sides[1:] or (narrows and not reading.where)):
        plan = replace(last, asked=asked, notes=reading.notes, arguments=dict(last.arguments))
    else:
        plan = Plan(asked=asked, notes=reading.notes)
        _shape(plan, reading, compared if sides[1:] else [])
    for day in take(reading.rest, "asof"):
        plan.arguments["as_of"] = day
    if [token for token in reading.rest if token.kind != "single"]:
        raise UnreadError()
    if plan.per:
        periods_in(plan, date.min)  # It declines a plan with no span, before any tool is called.
    return plan


def _sides(tokens: list[Token]) -> Iterator[list[Token]]:
    """The question once, or for "A vs B" twice: each token after "vs" replaces one like it."""

    def sort_of(token: Token) -> object:
        if token.kind in ("created", "resolved", "fixed", "open"):
            return "event"
        return fields_in([token.value]) if token.kind in ("cond", "rank") else token.kind

    at = next((at for at, token in enumerate(tokens) if token == ("word", "vs")), len(tokens))
    first, second = tokens[:at], tokens[:at]
    for token in tokens[at + 1 :]:
        alike = [place for place in range(at) if sort_of(tokens[place]) == sort_of(token)]
        if alike and second[alike[-1]] == tokens[alike[-1]]:
            second[alike[-1]] = token
        else:
            first, second = [*first, token], [*second, token]
    if at < len(tokens) and first == second:
        raise UnreadError("I cannot tell which two to compare; say, for example, “A vs B”.")
    yield from (first, second) if at < len(tokens) else [first]


def _shape(plan: Plan, reading: Reading, compared: list[str]) -> None:
    rest, is_by_risk = reading.rest, _BY_RISK in reading.rest
    areas = [one for one in rest if one.kind in ("field", "by") and "component" in one.value]
    if is_by_risk and not reading.has_noun and (areas or "component" in fields_in(reading.where)):
        rest[:] = [one for one in rest if one not in (*areas, _BY_RISK) and one.kind != "top"]
        rest.append(Token("figure", "components"))
    periods = {one.split()[0].removeprefix("date:") for one in values_of(rest, "by")}
    figures = {*take(rest, "figure")}
    if compared == ["type=all", "state=resolved"] or (
        compared and periods and reading.events == ["created"]
    ):
        figures.add("trends")  # As in "created vs resolved".
    if periods & {"year", "quarter"} and not compared:
        figures.discard("trends")
    if len(figures) > 1 or (compared and figures - {"trends"}):
        raise UnreadError()
    if not figures:
        _query(plan, reading, compared)
    elif figures == {"stats"}:
        plan.arguments = {"measure": _STATS}
    else:
        plan.tool = _TOOLS[min(figures)]
        if limits := take(rest, "number") if figures == {"components"} else ():
            plan.arguments["limit"] = int(float(limits[0]))
    if figures == {"trends"}:
        _trends(plan, reading, periods)
    if "type" not in fields_in(plan.asked):
        is_of_bugs = figures or is_by_risk or "days_to_resolve" in fields_in(plan.implied)
        is_of_types = any(one.startswith("type=") and one != "type=all" for one in compared)
        plan.implied.append("type=bug" if is_of_bugs and not is_of_types else "type=all")


def _trends(plan: Plan, reading: Reading, periods: set[str]) -> None:
    """Its series are the created, the resolved and the open, and its dates bound the periods."""
    dated = [one for one in plan.asked if fields_in([one]) & {"created", "resolved"}]
    plan.asked = [one for one in plan.asked if one not in dated and not one.startswith("state=")]
    if (
        len(periods) > 1
        or periods - {"week", "month", "sprint"}
        or "resolution" in fields_in(plan.asked)
        or any(re.search(r"not |!=|,| or ", one) for one in dated)
    ):
        raise UnreadError()
    reading.rest[:] = [one for one in reading.rest if one.kind not in ("by", "count")]
    plan.arguments["by"] = min(periods, default="month")
    for bound in reading.periods:
        first, _, last = bound.lstrip("<>=").partition("..")
        if bound[0] != "<":
            plan.arguments["since"] = str(days_in(first)["=" not in bound])
        if bound[0] != ">":
            plan.arguments["until"] = str(days_in(last or first)["=" in bound])


def _query(plan: Plan, reading: Reading, compared: list[str]) -> None:
    rest, kinds = reading.rest, {token.kind for token in reading.rest}
    duration = "age_days" if "state=open" in plan.asked else "days_to_resolve"
    metrics = {*take(rest, "metric")}
    metric = min(metrics - {"duration"}, default=duration if metrics else "")
    tops = take(rest, "top")
    way = ":asc" if "asc" in tops else ":desc"
    fields = take(rest, "field")
    # "Who" adds nothing to "who are the reporters?", or to "who has more, kim or lee?".
    fields = [one for one in fields if one != "person"] or fields[: not compared]
    named = dict(map(reading.field, fields))
    limits = [min(int(float(one)), MAX_LISTED) for one in take(rest, "number")]
    if (
        len(metrics - {"duration"}) > 1
        or limits[1:]
        or len(named) > 1
        or {"asc", "desc"} <= {*tops}
    ):
        raise UnreadError()
    plan.implied += [f"{metric}!=(none)"] * (metric == "days_to_resolve")
    plan.implied += ["state=open"] * (metric == "age_days" and not reading.has_state)
    is_ranking = tops and "stat" not in kinds and (("single" in kinds and metric) or not named)
    is_plain = not (kinds & _SHAPES or compared or reading.parts)
    if not ("sort" in kinds or is_ranking or is_plain):
        _measure(plan, reading, compared, metric, named)
        _rank_groups(
            plan, reading, way if tops else "", limits, any(named.values()) or "by" in kinds
        )
        return
    if "sort" in kinds and {"asc", "desc"} & {*tops}:
        raise UnreadError()
    order = (
        take(rest, "sort") or [f"{metric}{way}"] * bool(metric) or ["risk:desc"] * ("top" in tops)
    )
    if compared or reading.parts or (tops and not order) or (named and "single" not in kinds):
        raise UnreadError()
    show = [
        *named,
        *(reading.field(one)[0] for one in take(rest, "show")),
        *[metric] * bool(metric),
    ]
    plan.arguments = {
        "show": [name.partition(":")[0] for name in show],
        "sort": [_order(plan, reading, one) for one in dict.fromkeys(order)] or ["created:desc"],
        "limit": limits[0] if limits else 1 if order and "single" in kinds else 10,
    }


def _measure(
    plan: Plan, reading: Reading, compared: list[str], metric: str, named: dict[str, bool]
) -> None:
    rest, is_ranked = reading.rest, reading.is_ranked
    if named and not (reading.field_leads or is_ranked):  # As in "bugs with priority".
        raise UnreadError()
    having = [f"count{one}" for one in take(rest, "many")] if named else []
    if take(rest, "count") and named and not (having or metric or is_ranked):
        if not reading.counts_a_field:  # As in "how many bugs have priority".
            raise UnreadError()
        measures, named = [f"distinct:{min(named).partition(':')[0]}"], {}
    elif metric:
        usual = "median" if metric.endswith(("_days", "_resolve")) else "sum"
        measures = [f"{stat}:{metric}" for stat in dict.fromkeys(take(rest, "stat") or [usual])]
    else:
        measures = take(rest, "measure") or ["count"]
    if part := " and ".join(reading.parts):
        if measures != ["count"] or compared:
            raise UnreadError()
        measures = [f"percent:{part}", f"count:{part}"]
    groups = [*dict.fromkeys([*named, *(reading.field(one)[0] for one in take(rest, "by"))])]
    if "mean" in values_of(rest, "stat") and measures == ["count"] and not compared:
        take(rest, "stat")
        plan.per, groups = "".join(groups).partition(":")[2] or "(none)", []
    measures = [f"{measure}:{side}" for measure in measures for side in compared] or measures
    plan.arguments = {"measure": measures, "group_by": groups, "having": having}


def periods_in(plan: Plan, data_ends: date) -> float:
    """For "how many a month, on average?". A period counts for the part that the data covers."""
    spans = [found for one in plan.asked if (found := re.fullmatch(_SPAN, one))]
    if plan.per not in PERIODS or plan.per == "weekday" or len(spans) != 1:
        raise UnreadError("For an average by period, name one span, as in “per month in 2024”.")
    sign, start, end = spans[0].groups()
    first = days_in(start)[1] + timedelta(1) if sign == ">" else days_in(start)[0]
    last = min(days_in(end or start)[1], data_ends) if sign == "=" else data_ends
    days = Counter(PERIODS[plan.per](first + timedelta(n)) for n in range((last - first).days + 1))
    ends = {name: days_in(name) for name in days}
    return sum(days[name] / ((b - a).days + 1) for name, (a, b) in ends.items())


def _rank_groups(
    plan: Plan, reading: Reading, way: str, limits: list[int], is_plural: bool
) -> None:
    given, groups = plan.arguments, plan.arguments["group_by"]
    if (way or limits) and (len(groups) != 1 or not way):
        raise UnreadError()
    given["limit"] = MAX_LISTED
    if way or given["having"]:
        plan.implied += [f"{name}!=(none)" for name in groups if ":" not in name]
        given["sort"] = [f"{given['measure'][0]}{way or ':desc'}"]
        given["limit"] = limits[0] if limits else MAX_LISTED if not way else 10 if is_plural else 1
    elif groups and groups[0].endswith((":day", ":week", ":month")) and not reading.periods:
        given["sort"] = [f"{groups[0]}:desc"]


def _order(plan: Plan, reading: Reading, sort: str) -> str:
    is_of_the_open = sort == "risk:desc" or (sort == "oldest" and not reading.events)
    plan.implied += ["state=open"] * (is_of_the_open and not reading.has_state)
    if sort == "oldest":
        return "age_days:desc" if "state=open" in plan.asked + plan.implied else "created"
    return {"newest": f"{reading.dated}:desc", "first": reading.dated}.get(sort, sort)
