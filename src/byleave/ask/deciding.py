"""A person's decision in a chat. Only code reads it, and only from a whole message."""

import re
from dataclasses import dataclass

_APPROVE = r"approved?|confirm(?:ed)?|одобр(?:яю|ить)|подтверждаю|схвал(?:юю|ити)|підтверджую"
_DENY = (
    r"deny|denied|reject(?:ed)?|decline|cancel|отклон(?:яю|ить)|відхил(?:яю|ити)|отмена|скасувати"
)
_YES, _NO = r"yes|y|go ahead|do it|да|так", r"no|n|nope|don'?t|do not|never ?mind|нет|ні"
_WHICH = r"(?: (?:it|this|that|the proposal))?(?: (?:proposal )?(?P<id>[0-9a-f]{6,12}))?"
_END = r"(?:,? (?:please|thanks|thank you))?[.!]*"
_FORMS = {
    "approve": rf"(?:(?:{_YES}|ok|please),? )?(?:i )?(?:{_APPROVE}){_WHICH}{_END}",
    "deny": (
        rf"(?:(?:{_NO}|please),? )?(?:i )?(?:{_DENY}){_WHICH}(?:(?::| because) (?P<text>.+)"
        rf"|{_END})"
    ),
    "edit": r"edit(?: it)?(?:(?: item)? (?P<item>\d{1,4}))?(?: ?[:=]\s*(?P<text>.+)|[.!]?)",
    "drop": r"drop(?: item)? (?P<item>\d{1,4})(?:: ?(?P<text>.+)|\.?)",
    "keep": r"keep(?: item)? (?P<item>\d{1,4})\.?",
}


@dataclass(frozen=True)
class Decision:
    verb: str
    proposal: str = ""
    item: int | None = None
    text: str = ""
    is_reply: bool = False
    """A bare yes or no, which counts only straight after the proposal was shown."""


def read_decision(message: str) -> Decision | None:
    said = message.strip()
    for verb, form in _FORMS.items():
        if found := re.fullmatch(form, said, re.IGNORECASE | re.DOTALL):
            parts = found.groupdict()
            item = int(parts["item"]) if parts.get("item") else None
            return Decision(verb, (parts.get("id") or "").lower(), item, parts.get("text") or "")
    for verb, form in (("approve", _YES), ("deny", _NO)):
        if re.fullmatch(rf"(?:{form})(?:,? (?:{form}))?{_END}", said, re.IGNORECASE):
            return Decision(verb, is_reply=True)
    return None
