"""Two sets of bugs, side by side. The second is read as a follow-up: "and in 2019?"."""

import re

from byleave.agents.ask.rules.dates import COUNT, PERIOD
from byleave.agents.ask.rules.words import BUGS, VERSION, UnquotedWords

_WORD = rf"(?!(?:{BUGS}|{COUNT}|an?|open|closed|for|in|on|this|last|since)\b)[\w+#-]+"
_OTHER = (
    rf"(?:(?:in|on|for) )?(?:the )?(?P<other>(?:{PERIOD})(?![.-]\d)|(?:release )?{VERSION}"
    rf"|{_WORD}(?:(?: {_WORD})?(?=\W*$))?|open|closed)"
)
_VERSUS = r"vs\.?|versus|compared (?:to|with)"
_COMPARATIVE = r"(?:more|fewer|less)(?! than| or )"


def split_comparison(text: str) -> tuple[str, str] | None:
    """The question about the first set, and the words that name the second."""
    words = UnquotedWords(text)
    if words.has(r"(?:created|opened|filed) (?:vs\.?|versus) \w+"):  # That is a trend.
        return None
    found = words.take(rf"(?:{_VERSUS}) {_OTHER}")
    if not found and words.has("compare"):
        found = words.take(rf"(?:with|to|and|against) {_OTHER}")
    if not found and words.has(_COMPARATIVE):
        found = words.take(rf"(?:than|or) {_OTHER}")
    if not found:
        return None
    words.take_all(rf"compare|{_COMPARATIVE}|(?:which|who)(?= has)")
    return re.sub(r" ?\x00", "", words.text), f"in {found['other']}"
