"""Requests to change a bug or a file. Each pattern must match the whole message."""

import re
from typing import Any

from byleave.ask.agent.state import Focus, Request
from byleave.ask.rules.one_bug import referred_to
from byleave.ask.rules.words import QUOTED, Words, unquoted, wording, wordings
from byleave.core.services import PULL_PATH

_PULL = (
    rf"(?:(?:(?:pr|pull request) )?(?P<url>https?://\S+{PULL_PATH}\d+)"
    r"|\b(?:pr|pull request) ?#?(?P<number>\d{1,9}))"
)
_ASKING = r"(?i)(?:how|what|which|who|when|where|why|is|are|show|list)\b"
_STATUS_OF = {"close": "Closed", "resolve": "Resolved", "reopen": "Reopened"}
_CANNOT = (
    "I cannot do that by rules. I can set one bug's field, status or comment, write, edit or "
    "delete one file, post a review or draft docs; `byleave bugs create` files a bug."
)


def a_write(text: str, focus: Focus) -> Request | None:
    said = re.sub(rf"(?i)^{wording('POLITE')}", "", text.strip())
    if re.match(_ASKING, said):  # No form below starts so, and they are slow to compile.
        return None
    if update := _a_bug_update(said, focus):
        return update
    bare = _bare(said)
    for form, intent in wordings("file changes"):
        found = re.fullmatch(form, said if "content>." in form else bare, re.I | re.S)
        if found and (path := _path(found["path"], focus)):
            given = {name: unquoted(one) for name, one in found.groupdict().items() if one}
            return Request(intent, {**given, "path": path})
    for form, asked in wordings("vague changes"):
        if re.fullmatch(form, bare, re.IGNORECASE):
            return Request(
                "unclear", dict(zip(("why", "pending"), asked.split(" | "), strict=True))
            )
    is_a_write = re.match(wording("OTHER_WRITES"), bare, re.IGNORECASE)
    return Request("unclear", {"why": _CANNOT}) if is_a_write else None


def _bare(said: str) -> str:
    return re.sub(r"(?i)(?:,? please)?[.!?]*$", "", said)


def _a_bug_update(said: str, focus: Focus) -> Request | None:
    """It is about the pull request that it names, or else one that was just spoken of."""
    named = re.search(_PULL, said, re.IGNORECASE)
    just_before = focus.change * (focus.last == "change" and focus.change.startswith(("#", "http")))
    change = (named["url"] or f"#{named['number']}") if named else just_before
    said = re.sub(rf"(?i)^for {_PULL}[,:] ", "", said)
    bare = re.sub(rf"(?i),? {wording('OWING_TO')} {_PULL}$", "", _bare(said))
    if re.match(r"(?i)(?:re)?assign ", bare) and not _is_an_order_to_assign(bare, focus):
        return None
    for form, _ in wordings("bug updates"):
        is_text = "comment" in form
        found = re.fullmatch(form, said if is_text else bare, re.IGNORECASE | re.DOTALL)
        if found and (key := _key(found["bug"], focus)):
            update = _update(found.groupdict())
            if update["field"] in ("title", "description"):  # These may end in "in PR 12" too.
                update = _update(
                    (re.fullmatch(form, _bare(said), re.I | re.S) or found).groupdict()
                )
            is_quoted = bool(re.search(f"{QUOTED}$", bare))  # Then it is written as it is.
            given = {"key": key, "change": change, "is_quoted": is_quoted}
            return Request("bug_update", given | update)
    return None


def _is_an_order_to_assign(bare: str, focus: Focus) -> bool:
    """Not "assign it to whom?", and not "assign to kim" after a whole list."""
    words = Words(bare)
    return not words.has("to whom?$") and (
        focus.last == "bug" or not words.has("assign to|reassign to")
    )


def _key(said: str | None, focus: Focus) -> str:
    words = Words(said or "it")
    keys = words.take_keys() or (referred_to(words, focus) if focus.last in ("bug", "bugs") else [])
    return keys[0] if keys else ""


def _path(said: str, focus: Focus) -> str:
    if re.fullmatch(r"(?i)it|(?:this|that)(?: file| one)?", said):
        return focus.path if focus.last == "path" else ""
    return unquoted(said)


def _update(parts: dict[str, Any]) -> dict[str, str]:
    verb, value = (parts.get("verb") or "").lower(), unquoted(parts.get("value") or "")
    if verb in _STATUS_OF:
        return {
            "field": "status",
            "value": _STATUS_OF[verb],
            "resolution": unquoted(parts["resolution"] or ""),
        }
    if verb:
        field = "assignee" if "assign" in verb else "comment" if verb == "comment" else "label"
        return {"field": field, "value": value}
    field = (parts.get("field") or "").lower().replace(" ", "_")
    return {"field": re.sub("(?<=component)$|(?<=version)$", "s", field), "value": value}
