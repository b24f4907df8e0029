"""Questions about many bugs: counts, lists, trends, ages and risks."""

import re
from datetime import date
from typing import Any

from byleave.agents.ask.rules.dates import COUNT, SPAN, count_of, days_in
from byleave.agents.ask.rules.filters import BUGS, RANKS, VERSION, take_filters, take_topic
from byleave.agents.ask.rules.words import Words
from byleave.agents.ask.state import Focus, Request

_RISKIEST = (
    r"riskiest|worst|scariest|(?:most|more) (?:risky|dangerous|serious|urgent|important"
    r"|severe|critical"
    r"|pressing|worrying)|(?:highest|biggest|top|by|high)[ -]risks?|(?:should .*?)?(?:fix"
    r"|tackle|work on"
    r"|look at) (?:first|next)|on fire|risky|dangerous|needs? attention|prioriti[sz]e"
)
_AREAS = r"components?|modules?|areas?|subsystems?|parts?(?: of the \w+)?"
_SETS = {
    "release_risk": r"(?:safe|ready|ok(?:ay)?|good|fine|clear) (?:to|for) (?:ship|release"
    r"|go|deploy|launch)"
    r"|(?:can|should|may|could) (?:we|i) (?:safely )?(?:ship|release|deploy|cut)|release "
    r"(?:risk|readiness)"
    r"|shippable|releasable|go.no.go",
    "resolve_time": r"how (?:long|quickly|fast)(?!.*\bopen\b)|mttr|(?:resolution|fix"
    r"|turnaround) times?"
    r"|(?:time|days) to (?:resolve|resolution|fix|close)",
    "reopened": r"re-?open(?:ed|s|ings?)?(?: rate)?|(?:keeps? )?c[oa]m(?:e|es|ing) back",
    "trends": r"trend(?:s|ing)?|over time|changed?(?= over)|(?:per|by|each|every"
    r"|a) (?P<by>week|month"
    r"|sprint)"
    r"|(?P<ly>week|month)ly|grow(?:ing|n)?|shrinking|going (?:up|down)|(?:in|de)creasing|spikes?"
    r"|getting (?:better|worse)|keeping up|(?:created|opened|filed) (?:vs\.?|versus"
    r"|against) \w+|burn-?down",
    "aging": r"(?:older than|open (?:for )?(?:more than|longer than|over|at least)|open for|over"
    rf"|more than) {SPAN}(?: old)?"
    r"|(?P<oldest>oldest|(?:open )?(?:the )?longest(?:[ -]open)?)|ag(?:e?ing|es?)|stale|old"
    r"|neglected|forgotten",
    "breakdown": rf"(?:by|per|each|across|every) (?P<field>priority|severity|status|{_AREAS})"
    r"|(?P<first>priority|severity|status|component) (?:breakdown|distribution|split)",
    "riskiest": _RISKIEST,
    "bug_count": r"how many|number of|count|total|how (?:big|large)|size",
    "bug_stats": (
        r"stats|statistics|metrics|overview|summary|summari[sz]e|numbers|figures|health|situation"
    ),
}
_EXTRAS = {
    "release_risk": (
        r"safe(?:ly)?|ready|risk\w*|block\w*|ship(?:ping)?|releas\w+|stop\w*|holding|up|score"
    ),
    "resolve_time": (
        r"takes?|taking|average|mean|median|typical(?:ly)?|usually|resolv\w+|fix\w*|clos\w+|time"
    ),
    "reopened": r"how (?:many|often)|number of|count|most|often|rate|times",
    "trends": r"how many|number of|count|or|created|filed|new"
    r"|opened|reported|resolved|closed|fixed|changed?|changing|chart|graph|plot|things|rate"
    r"|recent|going|up|down",
    "aging": r"how many|number of|count|open|old|stale|sitting",
    "breakdown": (
        r"how many|number of|counts?|break|broken|down|breakdown|split|group(?:ed)?|distribution"
    ),
    "riskiest": r"risks?|rank(?:ed)?|sort(?:ed)?|compare|top|why|should|worry",
    "component_risk": (
        rf"{_RISKIEST}|risks?|hot ?spots?|fragile|trouble\w*|rank(?:ed|ing)?|most|scores?|where"
        rf"|top|why|{_AREAS}"
    ),
    "bug_count": r"how many|total|count|number|altogether|filed|reported|created",
    "bug_stats": r"quick|general",
    "bug_list": r"search|any(?:thing)?|known|reported|filed|created|up|pull|fetch|more|only",
}
_BLOCKS = (
    rf"(?:block(?:s|ing|ers?)|stopping|holding up|risk\w*|safe|ready|stable)\b.*{VERSION}"
    rf"|{VERSION}.* (?:risk\w*|blockers|blocked|safe|ready|stable)"
)
_LIMIT = (
    rf"(?:top |first |^|(?<=the )|(?<=show )|(?<=list )|(?<=me ))(?!\d{{3}})({COUNT})(?![.-]| "
    r"(?:day|week|month|year))"
)
_THEM = r"them|those|these|ones|they"
_ELLIPSIS = rf"(?i)\s*(?:and|what about|how about|only|just|now|same for|in|for|{RANKS})\b"


def about_many(text: str, focus: Focus, today: date) -> Request | None:
    words, before = Words(text), focus.request if focus.last in ("bugs", "bug") else None
    before = before if before and "only" in before.args else None
    if focus.unanswered and not re.match(_ELLIPSIS, text):
        before = None
    named = words.has(BUGS) or words.has("blockers")
    intent, args = _intent(words)
    follows = before and (words.has(_THEM) or (not named and (intent or re.match(_ELLIPSIS, text))))
    if not (
        named or follows or intent in ("release_risk", "component_risk") or _needs_no_noun(text)
    ):
        return None
    intent = _take_limit(words, intent, args)
    if intent in ("resolve_time", "trends"):  # Here "resolved" names no filter.
        words.take_all(_EXTRAS[intent])
    try:
        only = take_filters(words, today)
    except (ValueError, OverflowError):
        return Request(
            "unclear", {"why": "That date is not in the calendar; give one like 2024-01-31."}
        )
    if words.has("backlog") and intent in ("", "bug_count"):
        only.setdefault("state", "open")
    if not intent and words.take(r"(?:most )?recently updated"):
        args["sort"] = "updated"
    elif not intent and words.take(r"newest|latest|(?:most )?recent|new|last"):
        args["sort"] = "created"
    if follows and before and not intent and not words.has("list|show|which|what are"):
        intent, args = before.intent, {**before.args, **args}
    intent = intent or "bug_list"
    quoted = words.take_quoted()
    words.take_all(rf"{_EXTRAS.get(intent, 'how many')}|only|same|affects?")
    words.text = re.sub(rf"(?i)\b(?:{BUGS})\b", "§", words.text)
    topic = take_topic(words)
    if topic is None:
        return Request("unclear", {"words": words.rest()})
    only |= {"query": quoted} if quoted else {}
    only |= {"topic": topic} if topic else {}
    if follows and before:
        only = _merged(_carried_over(before, intent, text), only)
    if intent == "release_risk" and only.get("rank", "").lower() == "blocker":
        del only["rank"]
    return Request(intent, {**args, "only": only})


def _take_limit(words: Words, intent: str, args: dict[str, Any]) -> str:
    """With nothing else to rank by, "top" means the riskiest."""
    if found := words.take(_LIMIT):
        args["limit"] = min(max(count_of(found[1]), 1), 50)
        intent = intent or ("riskiest" if found[0].lower().startswith("top") else "")
    if not intent and words.take(r"top"):
        intent = "riskiest"
    return intent


def _intent(words: Words) -> tuple[str, dict[str, Any]]:
    if words.has(_BLOCKS) and not words.has(f"{_AREAS}|riskiest|how many"):
        words.take(_SETS["release_risk"])
        return "release_risk", {}
    if words.has(r"most (?:\w+ )?(?:bugs|issues|tickets|defects)|buggiest") and words.has(
        f"{_AREAS}|where"
    ):
        words.take_all(rf"most|buggiest|where|{_AREAS}")
        return "breakdown", {"field": "component"}
    risky = words.has(rf"{_RISKIEST}|risks?|fragile|trouble\w*")
    of_bugs = words.has(
        rf"(?:{_RISKIEST})(?: \w+){{0,2}} (?:{BUGS})|(?:which|what)(?: \w+)? (?:{BUGS})"
    )
    if words.has(r"hot ?spots?") or (
        risky and not of_bugs and words.has(rf"{_AREAS}|how risky is|risk of|where is")
    ):
        return "component_risk", {}
    for intent, pattern in _SETS.items():
        if found := words.take(pattern):
            return intent, _details(intent, found, words)
    return "", {}


def _details(intent: str, found: re.Match[str], words: Words) -> dict[str, Any]:
    if intent == "trends":
        units = [one["by"] or one["ly"] for one in (found, *words.take_all(_SETS["trends"]))]
        return next(({"by": unit.lower()} for unit in units if unit), {})
    if intent == "aging":
        return (
            {"days": days_in(found[1], found[2])} if found[2] else {"oldest": bool(found["oldest"])}
        )
    if intent == "breakdown":
        field = (found["field"] or found["first"]).lower()
        return {"field": field if field in ("priority", "severity", "status") else "component"}
    return {}


def _needs_no_noun(text: str) -> bool:
    return Words(text).has(
        r"on fire|^what (?:is|are) the (?:trends?|risk) (?:in|of|for)|mttr|(?:resolution"
        r"|fix) times?|time to (?:resolve|resolution|fix)|re-?opened|reopen rate"
        r"|(?:fix|tackle|work on) (?:first|next)|(?:created|opened) (?:vs\.?|versus) \w+"
        r"|^(?:show |what is |what's )?(?:me )?(?:the )?(?:trends?|stats|stale)\W*$"
    )


def _carried_over(before: Request, intent: str, text: str) -> dict[str, Any]:
    """A question about a release or a component is whole, unless it points back."""
    only: dict[str, Any] = before.args["only"]
    if intent not in ("release_risk", "component_risk") or Words(text).has(_THEM):
        return only
    if intent == before.intent and re.match(_ELLIPSIS, text):
        return only
    return {"release": only["release"]} if intent == "release_risk" and "release" in only else {}


def _merged(before: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    kinds = ({"rank", "priority", "severity"}, {"since", "until", "as_of"}, {"topic", "component"})
    replaced = {name for kind in kinds if kind & new.keys() for name in kind}
    return {name: value for name, value in before.items() if name not in replaced} | new
