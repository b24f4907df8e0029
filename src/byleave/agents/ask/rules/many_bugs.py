"""Questions about many bugs. Every word must be used up, or the question is not answered."""

import re
from datetime import date
from typing import Any

from msgspec.structs import replace

from byleave.agents.ask.rules.choices import NOT
from byleave.agents.ask.rules.comparisons import Pair, split_pair
from byleave.agents.ask.rules.filters import RANKS, TYPES, take_filters, take_idleness
from byleave.agents.ask.rules.measures import IMPLIED, take_measure, take_order
from byleave.agents.ask.rules.people import BY_ASSIGNEE, names_a_resolver, with_the_asker_open
from byleave.agents.ask.rules.spelling import respelled
from byleave.agents.ask.rules.topics import take_topics, with_mentions_quoted
from byleave.agents.ask.rules.words import BUGS, UnquotedWords, Words
from byleave.agents.ask.state import Focus, Request

Only = dict[str, Any]
"""A question's filters. Those that a follow-up takes over are under `before`."""

_NOUNS = rf"{BUGS}|blockers|criticals|{'|'.join(TYPES)}"
_NEEDS_NO_NOUN = (
    r"on fire|^what (?:is|are) the (?:trends?|risk) (?:in|of|for)|mttr|(?:resolution|fix) times?"
    r"|time to (?:resolve|resolution|fix|close)|re-?opened|reopen rate"
    r"|(?:fix|tackle|work on) (?:first|next)|(?:created|opened) (?:vs\.?|versus) \w+"
    r"|^(?:show |what is |what's )?(?:me )?(?:the )?(?:trends?|stats|stale)\W*$"
    r"|health check"
)
_TRACKER_TALK = (
    r"^(?:how many|what|whats|which|any|anything|everything|show|list|count)\b.*"
    r"\b(?:open|closed?|fix(?:ed)?|(?:un)?resolved?|(?:un)?assigned|filed?|reported|c[ao]me in"
    r"|critical|priority|severity|in progress|in review|p[0-4])"
)
_THEM = r"them|those|these|ones|they"
_ELLIPSIS = (
    r"(?i)\s*(?:and|but|what about|how about|only|just|now|same for|in|on|for|since|not|without"
    rf"|except|excluding|{RANKS})\b"
)
# A follow-up that gives one of a kind replaces all of that kind.
_KINDS = (
    {"rank", "priority", "severity"},
    {"since", "until", "as_of", "idle"},
    {"release", "fix_version", "affects_version"},
    {"state", "fixed", "resolution", "status"},
)
_COMPARED = ("bug_count", "resolve_time")
_WHO_ASKS = "What is your name in the tracker?"
_NO_SUCH_DATE = "That date is not in the calendar; give one like 2024-01-31."


def about_many(text: str, focus: Focus, today: date) -> Request | None:
    text, notes = respelled(with_mentions_quoted(text))
    pair = split_pair(text)
    try:
        request = _read(pair.first if pair else text, focus, today)
        if request and pair and request.intent != "unclear":
            request = _paired(request, pair, today)
    except (ValueError, OverflowError):
        return Request("unclear", {"why": _NO_SUCH_DATE}) if Words(text).has(_NOUNS) else None
    if request and (asked := with_the_asker_open(text)):
        return Request("unclear", {"why": _WHO_ASKS, "pending": asked})
    if names_a_resolver(text):
        notes.append(BY_ASSIGNEE)
    return request and replace(request, notes=tuple(notes))


def _read(text: str, focus: Focus, today: date) -> Request | None:
    words = UnquotedWords(text)
    named, points_back = words.has(_NOUNS), words.has(_THEM)
    elliptic = bool(re.match(_ELLIPSIS, text))
    only = take_idleness(words)
    intent, args = take_measure(words)
    before = _last_question(focus, elliptic)
    if not (points_back or (not named and (intent or elliptic))):
        before = None
    on_risk = intent in ("release_risk", "component_risk")
    surely = named or before or on_risk or Words(text).has(_NEEDS_NO_NOUN)
    if not (surely or Words(text).has(_TRACKER_TALK)):
        return None
    if intent in ("resolve_time", "trends"):  # Here "resolved" names no filter.
        words.take_all(IMPLIED[intent])
    only |= take_filters(words, today)
    if words.has("backlog") and intent in ("", "bug_count", "breakdown"):
        only.setdefault("state", "open")
    if intent == "release_risk" and only.get("rank", "").lower() == "blocker":
        del only["rank"]
    args |= {} if intent else take_order(words, only)
    if before and not intent and not words.has("list|show|which|what are"):
        intent, args = before.intent, {**before.args, **args}
    intent = intent or "bug_list"
    words.take_all(rf"{IMPLIED.get(intent, 'how many')}|only|same|anything|everything")
    unread = words.rest()
    if (topics := take_topics(words, anywhere=bool(before and elliptic))) is None:
        unread = words.rest() or unread
        return Request("unclear", {"words": unread, "of_bugs": True}) if surely else None
    only |= topics
    if before:
        only["before"] = _carried_over(before, intent, only, elliptic or points_back)
    return Request(intent, {**args, "only": only})


def _paired(request: Request, pair: Pair, today: date) -> Request:
    measure = "bug_count" if request.intent == "bug_list" else request.intent
    words = UnquotedWords(pair.second)
    filters = take_filters(words, today)
    topics = take_topics(words, anywhere=True)
    if measure not in _COMPARED or topics is None:
        unread = words.rest() or [f"a {pair.intent} of that"]
        return Request("unclear", {"words": unread, "of_bugs": True})
    only = request.args["only"]
    for field in ("fix_version", "affects_version"):
        if field in only and "release" in filters:
            filters[field] = filters.pop("release")
    return Request(pair.intent, {"measure": measure, "only": only, "other": filters | topics})


def _last_question(focus: Focus, elliptic: bool) -> Request | None:
    request = focus.request if focus.last in ("bugs", "bug") else None
    if not request or "only" not in request.args or (focus.unanswered and not elliptic):
        return None
    return request


def _carried_over(before: Request, intent: str, new: Only, points_back: bool) -> Only:
    """A question about a release or a component is whole, unless it points back."""
    old = dict(before.args["only"])
    old = old.pop("before", {}) | old
    if intent in ("release_risk", "component_risk") and not points_back:
        kept = {"release"} if intent == "release_risk" else set()
        old = {name: value for name, value in old.items() if name in kept}
    replaced = {name for kind in _KINDS if kind & new.keys() for name in kind}
    # "Not the low ones" narrows what was asked, and "and in 2019?" keeps to the same date.
    if new.get("rank", "").startswith(NOT):
        replaced -= {"priority", "severity"}
    if new.get("state") == "open" or "as_of" in new:
        replaced.add("dated")
    return {name: value for name, value in old.items() if name not in replaced}
