"""From a question's filters to a tool's arguments. One that the tool lacks is never dropped."""

from datetime import date, timedelta
from typing import Any

from byleave.agents.ask.bench import Bench, ToolFailedError
from byleave.agents.ask.replies.glossary import Glossary
from byleave.agents.ask.replies.wording import Data
from byleave.agents.ask.rules.choices import NOT, items_of
from byleave.agents.ask.state import Choice, Request
from byleave.core.text import shorten

# The filters that cannot go to a tool before the tracker's names are known.
_SPELLED = ("priority", "severity", "status", "resolution", "type", "assignee", "reporter")
_LOOSE = ("rank", "topics", "fixed", "idle")
_NOUNS = {"query": "words in the text", "state": "open or resolved"}


async def narrowed(bench: Bench, only: Data) -> Data:
    """The filters in the tracker's own words, which a follow-up then starts from."""
    given = await in_trackers_words(bench, only)
    focus = bench.turn.focus
    if focus.request:
        focus.request = Request(focus.request.intent, {**focus.request.args, "only": dict(given)})
    return given


async def narrowed_to_the_open(bench: Bench, only: Data) -> Data:
    """For an answer that is about the open bugs already."""
    given = await narrowed(bench, only)
    return without(given, "state") if given.get("state") == "open" else given


async def in_trackers_words(bench: Bench, only: Data) -> Data:
    new = {name: value for name, value in only.items() if name != "before"}
    before = only.get("before", {})
    if new.keys() & {*_SPELLED, *_LOOSE} or before.keys() & set(_LOOSE):
        data = await bench.get("find_bug_names", words=_words_of(new, before))
        _require_data(data)
        glossary = Glossary(data["names"], bench.turn)
        today = date.fromisoformat(new.get("as_of") or data["basis"]["as_of"])
        before, new = _settled(before, glossary, today), _settled(new, glossary, today)
    for field in before.keys() & new.keys() - {"query"}:
        if all(sign for sign, _ in items_of(new[field])):  # "Not X" narrows what was asked.
            new[field] = f"{before[field]},{new[field]}"
    return {name: value for name, value in (before | new).items() if value}


async def fetch(bench: Bench, tool: str, given: Data, **own: Any) -> Data:
    offered = bench.parameters(tool)
    given = {name: value for name, value in given.items() if (name, value) != ("dated", "created")}
    if lacking := next((name for name in given if name not in offered), None):
        noun = _NOUNS.get(lacking, lacking.replace("_", " "))
        what = (
            f"the date {given[lacking]}" if lacking == "dated" else f"{noun} (“{given[lacking]}”)"
        )
        raise ToolFailedError(
            f"I cannot narrow that answer by {what}; ask without it, or for a count or a list.",
            "needs_input",
        )
    data = await bench.get(tool, **given, **own)
    _require_data(data)
    if given.get("since", "") > (last := data["basis"]["as_of"]):
        raise _after_the_data(bench, given["since"], last)
    return data


def without(given: Data, name: str) -> Data:
    return {field: value for field, value in given.items() if field != name}


def _require_data(data: Data) -> None:
    """Zero bugs would be a false answer."""
    if not data["basis"]["trackers"]:
        raise ToolFailedError(" ".join(data["basis"]["notes"]), "needs_input")


def _after_the_data(bench: Bench, since: str, last: str) -> ToolFailedError:
    said = f"The data ends on {last}, so it cannot say what happened from {since} on."
    asked, focus = bench.turn.question.replace("{}", "").rstrip("?."), bench.turn.focus
    if since[:4] in asked or not asked.isascii() or "as of" in asked.lower():
        return ToolFailedError(f"{said} Load newer data, or ask about earlier days.", "needs_input")
    focus.pending, focus.offer = f"{asked} as of {{}}", last
    bench.turn.choices = [Choice("Yes"), Choice("No")]
    return ToolFailedError(f"{said} Shall I count back from {last} instead?", "needs_input")


def _words_of(*filters: Data) -> str:
    named = (only[name] for only in filters for name in (*_SPELLED, "release") if name in only)
    topics = (topic for only in filters for topic in only.get("topics", ()))
    return shorten(" ".join([*topics, *named]).replace(NOT, ""), 400)


def _settled(only: Data, glossary: Glossary, today: date) -> Data:
    given = {name: value for name, value in only.items() if name not in _LOOSE}
    given |= {field: glossary.spelled(field, given[field]) for field in _SPELLED if field in given}
    if "rank" in only:
        _add(given, *glossary.rank(only["rank"]))
    if only.get("fixed") and "resolution" not in given:
        given["resolution"] = glossary.fixed()
    if "idle" in only:
        if given.keys() & {"since", "until"}:
            raise ToolFailedError("I can narrow by one date at a time; ask again.", "needs_input")
        days = min(only["idle"], (today - date(1900, 1, 1)).days)
        given |= {"dated": "updated", "until": str(today - timedelta(days=days))}
    for topic in only.get("topics", ()):
        if release := glossary.release(topic, given.get("release", "")):
            given["release"] = release
            continue
        for field, choice in glossary.topic(topic):
            _add(given, field, choice)
    return given


def _add(given: Data, field: str, choice: str) -> None:
    """A report must have all of the words, and any of the names."""
    if field not in given:
        given[field] = choice
    elif field != "query":
        given[field] += f",{choice}"
    elif " OR " in given[field] and " OR " in choice:
        raise ToolFailedError("I can search for one “or” at a time; ask again.", "needs_input")
    else:
        pairs = (f"{a} {b}" for a in given[field].split(" OR ") for b in choice.split(" OR "))
        given[field] = " OR ".join(pairs)
