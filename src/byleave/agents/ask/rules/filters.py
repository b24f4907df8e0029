"""Which bugs a question is about."""

import re
from datetime import date
from typing import Any

from byleave.agents.ask.rules.dates import take_dates
from byleave.agents.ask.rules.words import QUOTED, Words, content_words, unquoted

BUGS = r"bugs?|issues?|tickets?|defects?|bug reports?|reports?|backlog|tracker|problems"
RANKS = (
    r"blocker|critical|urgent|highest|high|major|medium|normal|minor|lowest|low|trivial|[ps][0-5]"
)
VERSION = r"v?\d+(?:\.(?:\d+|x))+(?:[.-]?[a-z]+\d*)?"
_NAME = rf"(?:{QUOTED}|[\w.+#/-]*[\w+#])"
_NO_NAME = (
    r"(?!(?:is|are|has|have|had|with|was|were|the|a|each|every|which|what|per|by|in|of|for"
    r"|this|that"
    r"|one|risk\w*|worst|most|our|and|to|on|should|needs?|gets?|does|do|looks?|bugs?|blockers?)\b)"
)
_STATUSES = r"in progress|in review|to do|todo|on hold|patch available|triaged|unconfirmed"
_RESOLVING = r"resolved|closed|fixed|solved|(?<=we )(?:resolve|close|fix|solve)"
_CREATING = r"created|filed|reported|opened|raised|logged|submitted|came in|come in|new"
_LEADS = (
    r"about|mention(?:s|ing)?|regarding|concerning|related(?: to)?|involving|affecting"
    r"|affects?|matching"
    r"|contain(?:s|ing)?|in|with|for|on|around|does|of"
)
# A search would drop these, and so answer another question.
_NEVER_A_TOPIC = re.compile(
    r"(?i)(?:not|no|non|non-.*|never|except|excluding|without|or|but|nor|neither|most|least|fewest"
    r"|(?:is|are|was|were|do|does|did|has|have)n|t|more|less|fewer|over|under|above|below"
    r"|unassigned|assigned|mine|who|why|when|where|should"
    r"|each|every|per|average|percent\w*|next|first|last|other|many|much|duplicates?|\d+)"
)


def take_filters(words: Words, today: date) -> dict[str, Any]:
    """The tools' own arguments, and also `rank`, `status` and `dated`, which they do not take."""
    only: dict[str, Any] = {}
    for field in ("component", "sprint", "label", "project"):
        noun = "label(?:l?ed)?|tagged" if field == "label" else field
        after = rf"(?:{noun})[: ]+{_NO_NAME}(?P<name>{_NAME})"
        before = rf"{_NO_NAME}(?P<name>{_NAME}) {field}(?! risk)"
        if found := words.take(after) or words.take(
            rf"(?:(?:in|for|of|is|on) (?:the )?|the ){before}"
        ):
            only[field] = unquoted(found["name"])
    owner = (
        r"(?:assigned to|owned by|belong(?:s|ing)? to) (?!(?:me|us|no\w*|any\w*|some\w*|whom?)\b)"
    )
    if found := words.take(rf"{owner}{_NO_NAME}(?P<name>{_NAME})"):
        only["assignee"] = unquoted(found["name"])
    if only.get("sprint", "").isdigit():
        only["sprint"] = f"Sprint {only['sprint']}"
    named = rf"(?:release|version) (?P<name>{VERSION}|\d+|{QUOTED})"
    if found := words.take(named) or words.take(rf"(?P<name>{VERSION})(?: release)?"):
        only["release"] = unquoted(found["name"])
    only |= take_dates(words, today)
    for field in ("priority", "severity"):
        after = rf"{field}(?: is| of| set to|:| =)? (?P<name>{RANKS})"
        if found := words.take(after) or words.take(rf"(?P<name>{RANKS})[ -]{field}"):
            only[field] = found["name"]
    if found := words.take(rf"(?:marked (?:as )?)?({RANKS})s?"):
        only["rank"] = found[1]
    if found := words.take(rf"(?:status )?({_STATUSES})"):
        only["status"] = found[1]
    if words.take(r"(?:of )?(?:all|any|every) (?:issue )?types?"):
        only["type"] = "all"
    return only | _take_state(words, bool(only.keys() & {"since", "until"}))


def take_topic(words: Words) -> str | None:
    """The words that are left, if they stand together where a subject would. Else None."""
    rest = words.rest()
    if not rest:
        return ""
    if len(rest) > 5 or any(_NEVER_A_TOPIC.fullmatch(word) for word in rest):
        return None
    core = r"(?: (?:the|a|an|in|on|of|to|at|with))* ".join(
        re.escape(word) for word in rest if not re.fullmatch(_LEADS, word, re.IGNORECASE)
    )
    places = (rf"(?:{_LEADS}|is|risky is) (?:the |a |an |our )?({core})", rf"({core})[ \x00]+§")
    for place in places if core else ():
        if found := re.search(rf"(?i)(?<!\w){place}(?!\w)", words.text):
            return " ".join(content_words(found[1]))
    return None


def _take_state(words: Words, dated: bool) -> dict[str, str]:
    still = r"(?:not|n't|aren't|isn't|haven't been)(?: yet| been)? (?:resolved|closed|fixed)"
    only = {}
    if words.take_all(
        rf"{still}|open|unresolved|unfixed|outstanding|active|pending|remain(?:ing)?|left"
    ):
        only["state"] = "open"
    created = bool(dated and words.take_all(_CREATING))
    if words.take_all(_RESOLVING):
        if "state" in only:
            return {}  # Both, as in "open and closed".
        only["state"] = "resolved"
        if dated:
            only["dated"] = "both" if created else "resolved"
    return only
