"""Which bugs a question is about, as far as that can be told without the tracker's names."""

import re
from datetime import date
from typing import Any

from byleave.agents.ask.rules.choices import NAME, NEGATED, NONE, NOT, take_choice
from byleave.agents.ask.rules.dates import SPAN, days_in, take_dates
from byleave.agents.ask.rules.people import take_people
from byleave.agents.ask.rules.words import QUOTED, VERSION, Words

RANKS = (
    r"blocker|critical|urgent|highest|high|major|medium|normal|minor|lowest|low|trivial|[ps][0-5]"
)
TYPES = {
    r"feature requests?|(?:new )?features": "feature",
    r"(?:user )?stories": "story",
    r"epics": "epic",
    r"sub-?tasks": "sub-task",
    r"tasks": "task",
    r"improvements": "improvement",
    r"enhancements": "enhancement",
}
_NAMED_FIELDS = {
    "component": "components?",
    "sprint": "sprints?",
    "label": "label(?:l?ed|s)?|tagged",
    "project": "project",
}
_EMPTY_FIELDS = {
    "component": "components?",
    "sprint": "sprint",
    "label": "labels?",
    "assignee": "assignee|owner",
    "priority": "priority",
    "severity": "severity",
    "fix_version": "(?:fix|target) ?(?:version|release)s?",
    "release": "version|release|milestone",
}
_STATUSES = r"in progress|in review|to do|todo|on hold|patch available|triaged|unconfirmed"
_PLAIN_RESOLUTIONS = r"won'?t ?(?:fix|do)|can(?:no|'?)t reproduce|not a bug|not our bug"
_RESOLUTIONS = rf"{_PLAIN_RESOLUTIONS}|duplicates?|dupes?|invalid|incomplete|obsolete|fixed|done"
_OPEN = r"open|unresolved|unfixed|outstanding|active|pending|remain(?:s|ing)?|left"
_RESOLVED = (
    r"resolved|closed|solved|done|(?<=we )(?:resolve|close|solve)|(?<=\x00 )(?:resolve|close)"
)
_FIXED = r"fixed|(?<=we )fix|(?<=\x00 )fix"
_CREATED = r"created?|filed?|reported|opened|raised?|logged|submitted|c[ao]me in|new"
_IDLE = (
    r"(?:(?:nobody|no[ -]?one)(?: has|'s)? (?:touched|updated|looked at)|untouched|idle|inactive"
    rf"|{NEGATED}(?:touched|updated|updates?|activity|moved))"
    rf" (?:in|for) (?:over |more than |at least |the (?:last|past) )?{SPAN}"
)


def take_filters(words: Words, today: date) -> dict[str, Any]:
    """The tools' own arguments, and also `rank` and `fixed`, which the tracker's names settle."""
    only: dict[str, Any] = _take_named(words) | take_dates(words, today)
    only |= _take_resolution(words)
    only |= _take_versions(words) | take_people(words) | _take_ranks(words)
    if status := take_choice(words, _STATUSES, r"(?:status )?{}"):
        only["status"] = status
    for field, noun in _EMPTY_FIELDS.items():
        if field not in only and words.take(rf"(?:{NEGATED}|missing (?:an? )?)(?:{noun})(?: set)?"):
            only[field] = NONE
    return only | _take_type(words) | _take_state(words, bool(only.keys() & {"since", "until"}))


def take_idleness(words: Words) -> dict[str, Any]:
    """`idle` is in days, which count back from the data's own date."""
    found = words.take(_IDLE)
    return {"idle": days_in(found[1], found[2]), "state": "open"} if found else {}


def _take_named(words: Words) -> dict[str, str]:
    only = {}
    for field, noun in _NAMED_FIELDS.items():
        forms = (
            rf"(?:{noun})[: ]+{{}}",
            rf"(?:(?:in|for|of|is|on|with) (?:the )?|the ){{}} {field}(?! risk)",
        )
        if choice := take_choice(words, NAME, *forms):
            only[field] = choice
    if "sprint" in only:
        only["sprint"] = re.sub(r"(?<![^,:])(\d+)(?![^,])", r"Sprint \1", only["sprint"])
    return only


def _take_resolution(words: Words) -> dict[str, str]:
    ended = r"(?:closed|resolved|marked|rejected|end(?:ed|s)? up) as (?:an? )?{}"
    choice = (
        take_choice(words, _RESOLUTIONS, ended)
        or take_choice(words, "duplicates|dupes|invalid", "were {}")
        or take_choice(words, _PLAIN_RESOLUTIONS, "{}")
    )
    if not choice:
        return {}
    words.text += " closed"  # For `_take_state`, so that a date is that of resolving.
    return {"resolution": choice}


def _take_versions(words: Words) -> dict[str, str]:
    noun = r"(?:(?:release|version)s? )?"
    fixed = take_choice(words, VERSION, rf"(?:fixed|shipped|landed) in {noun}{{}}")
    if fixed and not fixed.startswith(NOT):
        words.text += " fixed"  # For `_take_state`.
    only = {
        "fix_version": fixed
        or take_choice(words, VERSION, rf"(?:fix ?version|(?:planned|scheduled) for) {noun}{{}}"),
        "affects_version": take_choice(words, VERSION, rf"(?:affect\w*|found in) {noun}{{}}"),
        "release": take_choice(words, rf"{VERSION}|\d+|{QUOTED}", r"(?:release|version)s? {}")
        or take_choice(words, VERSION, r"{}(?: release)?"),
    }
    return {field: choice for field, choice in only.items() if choice}


def _take_ranks(words: Words) -> dict[str, str]:
    only = {
        field: take_choice(
            words, RANKS, rf"{field}(?: is| of| set to|:| =)? {{}}", rf"{{}}[ -]{field}"
        )
        for field in ("priority", "severity")
    }
    only["rank"] = take_choice(words, rf"(?:{RANKS})s?", r"(?:marked (?:as )?)?{}")
    only["rank"] = re.sub(r"(?i)s(?=,|$)", "", only["rank"])
    return {field: choice for field, choice in only.items() if choice}


def _take_type(words: Words) -> dict[str, str]:
    if words.take(r"(?:of )?(?:all|any|every) (?:issue )?types?"):
        return {"type": "all"}
    # In "bugs about tasks" the word is a subject.
    for pattern, name in () if words.has("bugs?") else TYPES.items():
        if words.has(rf"(?<!about )(?:{pattern})"):
            words.text = re.sub(rf"(?i)\b(?:{pattern})\b", "tickets", words.text, count=1)
            return {"type": name}
    return {}


def _take_state(words: Words, dated: bool) -> dict[str, Any]:
    """Words that ask for two states, or for two dates, are left unread."""
    if words.take(r"open (?:and|or) (?:closed|resolved)|(?:closed|resolved) (?:and|or) open"):
        return {"state": ""}
    if dated and words.has(rf"(?:{_CREATED}) and (?:{_RESOLVED}|{_FIXED})"):
        return {}
    created = bool(dated and words.take_all(_CREATED))
    is_resolved = bool(words.take_all(rf"{NEGATED}open"))
    if not is_resolved and words.take_all(rf"{NEGATED}(?:resolved|closed|fixed|done)|{_OPEN}"):
        return {"state": "open"}
    is_resolved |= bool(words.take_all(_RESOLVED))
    fixed = bool(words.take_all(_FIXED))
    if not (is_resolved or fixed):
        return {"dated": "created"} if created else {}
    only: dict[str, Any] = {"state": "resolved", **({"fixed": True} if fixed else {})}
    return only | ({"dated": "created" if created else "resolved"} if dated else {})
