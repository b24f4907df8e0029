"""What follows "bugs about" is a subject, even where its words mean something else to a rule."""

import re
from typing import Any

from byleave.agents.ask.rules.choices import NEGATION
from byleave.agents.ask.rules.dates import SPAN
from byleave.agents.ask.rules.topics import DONE_TO_A_BUG, LEADS, TIMES, is_subject
from byleave.agents.ask.rules.words import BUGS, FILLER, Words

_STAND_IN = "\ua7fb"  # A letter that no living language has, so the rules take it for a subject.
_WORD = r"[^\W\d_]+(?:n't)?(?![\w'/:+#-]|\.\w)"
_POINTERS = r"the|an?|our|my|your|its?|th(?:is|at|ese|ose|em|eir)|me|us|to|and|or|what|any\w*"
_OPENING = (
    rf"(?:{BUGS}|ones|anything|everything)(?: that| which)?(?: are| is| were)?"
    r" (?:about|regarding|concerning|related to)(?: the| an?| our)?"
    rf" (?!(?:{_POINTERS}|not|no|{SPAN} old)\b)(?P<word>{_WORD})"
)
_ALSO_NOUNS = {"display", "print", "list", "need"}
_SEQUENCE = r"after|before|when|while|during|until"
# Each would narrow the bugs in a way that no rule could read.
_CONDITIONS = (
    rf"(?!\w+n't){NEGATION}|vs|versus|than|compared?|only|duplicates?|stale|stuck|blocked"
    r"|most|least|fewest|next|last"
    rf"|(?!needs?\b)(?:{DONE_TO_A_BUG})|assigned|{'|'.join(TIMES)}"
)


class Subject:
    """Hides the subject from the other rules, and puts it back into what they have read."""

    def __init__(self, words: Words) -> None:
        self._words, self._text = words, ""
        if found := words.find(_OPENING):
            self._text = found["word"]
            words.text = words.text[: found.start("word")] + _STAND_IN + words.text[found.end() :]

    def extend(self) -> None:
        """By the next words, if no rule took them and they set no condition."""
        if _STAND_IN not in self._words.text:
            return
        before, _, after = self._words.text.partition(_STAND_IN)
        while (found := re.match(rf" ({_WORD})", after)) and _goes_on(found[1], after):
            self._text, after = self._text + found[0], after[found.end() :]
        self._words.text = before + _STAND_IN + after

    def shown(self, read: Any) -> Any:
        """`read` is a text, or a list or a dict that holds some."""
        if isinstance(read, dict):
            return {name: self.shown(value) for name, value in read.items()}
        if isinstance(read, list):
            return [self.shown(value) for value in read]
        return read.replace(_STAND_IN, self._text) if self._text and isinstance(read, str) else read


def _goes_on(word: str, rest: str) -> bool:
    plain, later = word.lower(), rest.split()[1:]
    if re.fullmatch(_SEQUENCE, plain) and later:  # "Crash after login", but not "after the sprint".
        return is_subject(later[0].strip("?.!,"))
    ends = rf"{LEADS}|{BUGS}|n?or|but|since|per|(?:is|are|was|were)n't|{_CONDITIONS}"
    return plain not in FILLER - _ALSO_NOUNS and not re.fullmatch(ends, plain)
