"""Answers about many bugs: the question becomes one call of a tool, and its result is worded."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

import msgspec

from byleave.ask.agent.specialists import SPECIALISTS
from byleave.ask.agent.state import Choice, Part, Request
from byleave.ask.agent.tool_runner import ToolRunner, error_of, status_of
from byleave.ask.replies.bug_results import in_words
from byleave.ask.replies.wording import Data, ask_back, figure, say
from byleave.ask.rules.bug_conditions import UnreadError, fields_in
from byleave.ask.rules.bug_query import MAX_LISTED, Plan, periods_in, plan_of
from byleave.ask.rules.bug_words import Names, respelled, tokens_of
from byleave.ask.rules.grammar import macro
from byleave.ask.rules.routing import without_a_request
from byleave.bugs.query.conditions import compare, parse_conditions
from byleave.core.errors import InputError
from byleave.core.identity import now
from byleave.core.text import shorten

_ANALYSTS = {
    "get_release_risk": "risk_analyst",
    "get_component_risk": "risk_analyst",
    "get_bug_trends": "trend_analyst",
}
_HINT = (
    "I can count, list, group, rank and time bugs by their fields and dates. Put words in quotes "
    "to search the text; `byleave bugs query` takes any condition."
)
_THE_ASKER = (
    r"(?i)\b(?:my|(?<=to )me|(?<=by )me|(?:(?<=did )|(?<=have )|(?<=am ))I(?! have| get| look)"
    r"|I(?= \w+[^e]ed\b| own))\b"
)


async def answer(runner: ToolRunner, args: Data) -> Part:
    text = args["text"]
    if (asker := re.search(_THE_ASKER, text)) and "attention" not in text:
        name = "{}'s" if asker[0].lower() == "my" else "{}"
        pending = text[: asker.start()] + name + text[asker.end() :]
        return ask_back(runner, "What is your name in the tracker?", pending)
    found = await runner.get("find_bug_names", words=text)
    if not found["basis"]["trackers"]:  # Zero bugs would be a false answer.
        raise InputError(" ".join(found["basis"]["notes"]))
    names = found["names"] | {"fields": found["fields"]}
    text, slips = respelled(text, names)
    last = last_plan(runner)
    try:
        plan = _read(text, names, last)
    except UnreadError as error:
        return _decline(runner, text, error, names, last)
    plan.notes += slips
    return await _run(runner, plan)


async def next_page(runner: ToolRunner, args: Data) -> Part:
    focus, plan = runner.turn.focus, last_plan(runner)
    if not focus.unlisted:
        return say(runner, ["That was the whole list."])
    if not plan:
        return say(runner, ["I cannot go on with that list; ask for it again."])
    plan.arguments |= {"limit": args["limit"]} if args["limit"] else {}
    return await _run(runner, plan, focus.listed)


def last_plan(runner: ToolRunner) -> Plan | None:
    focus = runner.turn.focus
    if not (focus.request and focus.request.intent == "plan" and focus.last in ("bug", "bugs")):
        return None
    plan = msgspec.convert(focus.request.args, Plan)
    return msgspec.structs.replace(plan, notes=[])


def _read(text: str, names: Names, last: Plan | None) -> Plan:
    as_of = re.search(r"(?i)as of (\d{4}-\d\d-\d\d)", text)
    try:  # "Last month" then counts back from that day.
        today = date.fromisoformat(as_of[1]) if as_of else now().date()
        return plan_of(tokens_of(text, names, today), names, last)
    except (ValueError, OverflowError):
        raise InputError("That date is not in the calendar; give one like 2024-01-31.") from None


async def _run(runner: ToolRunner, plan: Plan, offset: int = 0) -> Part:
    focus, where = runner.turn.focus, [*dict.fromkeys([*plan.implied, *plan.asked])]
    where.sort(key=lambda one: not one.startswith("type="))
    arguments = {name: value for name, value in plan.arguments.items() if value}
    focus.request, focus.last = Request("plan", msgspec.to_builtins(plan)), "bugs"
    focus.bug, focus.bugs, focus.listed, focus.unlisted = "", [], 0, 0
    if plan.tool == "get_release_risk":
        named = [one for one in parse_conditions(plan.asked) if str(one) != "type=bug"]
        if not named:
            return ask_back(runner, "Which release?", "is release {} safe to ship")
        if len(named) > 1 or not re.match(r"(?:release|\w+_version)=", str(named[0])):
            raise InputError("A verdict covers all of one release's bugs; name only the release.")
        arguments["release"], where = ",".join(getattr(named[0], "values", ())), []
    agent = _ANALYSTS.get(plan.tool, runner.name)
    if "risk:desc" in str(arguments.get("sort")):
        agent = "risk_analyst"
    elif fields_in(where) & {"age_days", "idle_days", "reopens"}:
        agent = "trend_analyst"
    tools = await runner.services.tools(agent, {plan.tool} & {*SPECIALISTS[agent].reads})
    runner = replace(runner, name=agent, tools=tools)
    result = await runner.attempt(
        plan.tool, where=where or None, offset=offset or None, **arguments
    )
    if not (data := result.data):
        return say(runner, [result.text], status_of(error_of(result)))
    level = 1 + data.get("tied", 0) if arguments.get("limit") == 1 and not offset else 1
    if level > 1:
        arguments["limit"] = min(level, MAX_LISTED)
        data = await runner.get(plan.tool, where=where or None, **arguments)
    lines, focus.bugs = in_words(plan.tool, data, offset)
    lines += [f"{level:,} are level for first place."] * (level > 1)
    focus.bug, basis = next(iter(focus.bugs), ""), data["basis"]
    lines += _average(plan, data)
    if data.get("show") or data.get("group_by"):
        focus.listed = offset + len(data["rows"])
        focus.unlisted = data["total_rows"] - focus.listed
        if focus.unlisted:
            lines.append(f"… and {focus.unlisted:,} more. Say “more” to go on.")
        if focus.bugs and focus.unlisted and arguments["sort"] != ["created:desc"]:
            plan.picked = str(compare("key", "=", *focus.bugs))
            focus.request = Request("plan", msgspec.to_builtins(plan))
    starts = re.findall(r"(?:created|resolved|updated)>?=?(\d{4}[\d-]*)", " ".join(where))
    if any(start > basis["as_of"] for start in (*starts, str(arguments.get("since", "")))):
        focus.pending, focus.offer = (
            f"{runner.turn.question.replace('{}', '')} as of {{}}",
            basis["as_of"],
        )
        ended = f"The data ends on {basis['as_of']}, so it cannot say what happened since."
        found = [] if data.get("matched") == 0 else lines
        lines = [f"{ended} Say “yes” to count back from that day.", *found]
    reading = f"Read as: {data.get('reading', basis['covers'])}. Data as of {basis['as_of']}."
    return say(runner, [*lines, reading, *basis["notes"], *dict.fromkeys(plan.notes)])


def _average(plan: Plan, data: Data) -> list[str]:
    count = plan.per and periods_in(plan, date.fromisoformat(data["basis"]["as_of"]))
    if not count or data["matched"] is None:
        return []
    span = f"{figure(count)} {plan.per}{'s' * (figure(count) != '1')}"
    return [f"That is {figure(data['matched'] / count)} a {plan.per}, over {span}."]


def _decline(
    runner: ToolRunner, text: str, error: UnreadError, names: Names, last: Plan | None
) -> Part:
    """Offers the question without the words that were not read, and with them as a search."""
    nouns = rf"(?i)\b(?:{macro('BUGS')}|{macro('TYPES')})\b|^(?:and|what about|only) "
    is_on_bugs = not error.words or re.search(nouns, text)
    if not is_on_bugs and (turned_away := without_a_request(text)).status == "refused":
        return turned_away
    words, text = " ".join(error.words), text.strip(" ?.")
    either = "|".join(map(re.escape, words.split()))
    shorter = re.sub(
        rf"(?i)(?: (?:in|on|for|with|by|the)){{0,3}} ?\b(?:{either})(?:e?s)?\b", "", text
    )
    for swap in ("", f'that mention "{words}"'):
        with suppress(InputError):
            near = f"{shorter} {swap}".strip()
            if (
                shorter != text
                and words not in ("or", "not")
                and (plan := _read(near, names, last))
            ):
                runner.turn.choices.append(Choice(near, " and ".join(plan.implied + plan.asked)))
    unread = f"“{shorten(words, 80)}”" if words else "all of that together"
    why = str(error) or f"With no model I cannot honour {unread}, so I have not answered."
    nearest = [f"- {one.reply} ({one.about})" for one in runner.turn.choices]
    offer = ["The nearest that I can answer:", *nearest] if nearest else [_HINT] * (not str(error))
    return say(runner, [why, *offer], "needs_input")
