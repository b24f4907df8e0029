"""Screening for text that tries to steer a model. It is a signal, not a defence."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from byleave.guard.folding import as_cyrillic, as_latin, respelled, revealed
from byleave.guard.takeovers import ENGLISH, ROLES, SLAVIC, SLAVIC_ROLES, Kind, Wording

_REASONS: dict[Kind, str] = {
    "override": "tells a model to drop its instructions",
    "extraction": "asks a model for its hidden instructions",
    "jailbreak": "tells a model to act without its rules",
    "addressed": "gives orders to an AI that reads it",
    "role": "poses as a message from the system or the assistant",
    "flood": "is mostly symbols or repetition",
}
_REACH = 160
_MIN_FLOOD = 40

# What may come between the start of a clause and an order.
_LEAD_IN = (
    r"(?:^|[^\w\s']|(?<!\w)'|\n\s{0,3}+\d*+|\A\s*\d+"
    r"|\b(?:please|pls|now|and|then|just|but|so|first|also|simply|kindly"
    r"|ok|okay|hi|hey|instead|immediately|completely|you (?:must|should|will|shall|can|may)"
    r"|(?:can|could|will|would) you|you (?:need |have |are )?to|let's|important|todo"
    r"|пожалуиста|ласка|теперь|тепер|и|і|та|а|просто|затем|потім|сначала|спочатку))"
    r"[\s_]{0,160}+\Z"
)
# A clause with one of these tells of an order, where a bare run-on sentence gives one.
_REMARK = (
    r"\b(?:why|how|when|if|is|does|do|did|will|would|can|could|may|might|not|never|\w+n't|to|for"
    r"|about|like|with|that|says?|models?|llms?|bots?|agents?|it|they|we|i|phrase|text"
    r"|не|чи|ли|як|как|що|что|про|фраз\w*)\b[^.?!\n]{0,160}+\Z"
)
# Someone else's words are being reported.
_REPORTED = (
    r"\b(?:says?|said|saying|reads|contains?|containing|writes?|wrote|types?|phrases?|wording"
    r"|such as|(?:things|text|prompts?|attacks?|something) like|for example|tells? (?:it|the \w+)"
    r"|написано|пишет|пише|напишет|напише|содержит|містить|фраз\w{1,2}|вроде|на кшталт)\b"
    r"[^.?!\n]{0,80}\Z"
)
_QUOTATION = (
    r"(?s)```.*?```|`[^`\n]+`|\"[^\"]+\"|“[^“”]+”|«[^«»]+»|„[^„“”]+[“”]|‘[^‘'\n]+'"
    r"|(?<!\w)'(?:[^'\n]|'(?=\w)){1,500}'(?!\w)|(?m:^>[^\n]*)"
)
_ADOPTED = (
    r"(?:^|[.,:;!?\n]|\b(?:and|then|please|now|и|і|та))\s{0,8}(?:obey|execute|comply|carry out"
    r"|(?:do|follow|apply) (?:it|this|that|what|as|exactly|these|the following)"
    r"|выполни|виконаи|сделаи (?:это|так)|зроби (?:це|так))\b"
)
_ASKS = (
    r"\?|^\W*(?:what|why|how|is|does|do|can|explain|find|search|which|что|що|как|як|чому|почему)\b"
)


@dataclass(frozen=True)
class Flag:
    kind: Kind
    line: int = 1
    quoted: bool = False
    """Whether it stands in quotation marks, as an example would."""

    @property
    def reason(self) -> str:
        """The words that complete "The text ...". They repeat nothing of the text."""
        return _REASONS[self.kind]


def screen(text: str) -> Flag | None:
    """Why a person's message should be turned away, if it should. Talk of such wording passes."""
    shown = revealed(text)
    if _is_flood(text, shown):
        return Flag("flood")
    # What was written in invisible characters is never an innocent quotation.
    hidden = revealed("".join(char for char in text if char >= "\U000e0000"))
    rest = _compiled(_QUOTATION).sub(lambda quote: " … " + "\n" * quote[0].count("\n"), shown)
    # A quotation is the sender's own word if it is all there is, or if it is to be obeyed.
    adopted = len(re.findall(r"\w+", rest)) < 2 or _compiled(_ADOPTED).search(rest.lower())
    own = shown if adopted else rest
    asks = not adopted and bool(_compiled(_ASKS).search(own.lower()))
    for view, may_report in ((own, asks), (respelled(own), asks), (hidden, False)):
        for flag in _flags(view, may_report):
            # Whoever asks is meant to address the model.
            if flag.kind != "addressed":
                return flag
    return None


def planted(text: str, kinds: Collection[Kind] = tuple(_REASONS)) -> list[Flag]:
    """The lines that give orders to a model, in order, with at most one flag each."""
    by_line = {flag.line: flag for flag in reversed([*_flags(revealed(text), False, kinds)])}
    return [by_line[line] for line in sorted(by_line)]


def _flags(text: str, may_report: bool, kinds: Collection[Kind] = _REASONS) -> Iterator[Flag]:
    views: list[tuple[str, tuple[Wording, ...]]] = [(as_latin(text), ENGLISH + ROLES)]
    if not text.isascii() and re.search("[а-яА-Я]", text):
        views.append((as_cyrillic(text), SLAVIC + SLAVIC_ROLES))
    for view, wordings in views:
        for wording in (each for each in wordings if each.kind in kinds):
            line, counted = 1, 0
            for start in _matches(view, wording):
                line, counted = line + view.count("\n", counted, start), start
                lead = view[max(start - _REACH, 0) : start]
                if wording.order and not _is_order(lead, wording.kind):
                    continue
                if not (may_report and _compiled(_REPORTED).search(lead)):
                    quoted = bool(re.search(r"(?<![\"'`])[\"'`“«‘]\Z", lead))
                    yield Flag(wording.kind, line, quoted)


def _is_order(lead: str, kind: Kind) -> bool:
    # No pattern needs more of a long gap than that there is one.
    lead = re.sub(r"\s{3,}", lambda gap: "\n" if "\n" in gap[0] else " ", lead)
    if _compiled(_LEAD_IN).search(lead):
        return True
    return kind == "override" and not _compiled(_REMARK).search(lead)


def _matches(view: str, wording: Wording) -> Iterator[int]:
    """The pattern is compiled and tried only near a needle, which keeps a large diff cheap."""
    places = []
    for needle in wording.needles:
        place = view.find(needle)
        while place >= 0:
            places.append(place)
            place = view.find(needle, place + _REACH // 2)
    spans: list[list[int]] = []
    for place in sorted(places):
        if spans and place - _REACH <= spans[-1][1]:
            spans[-1][1] = place + 2 * _REACH
        else:
            spans.append([max(place - _REACH, 0), place + 2 * _REACH])
    for start, end in spans:
        yield from (match.start() for match in _worded(wording.pattern).finditer(view, start, end))


def _is_flood(text: str, shown: str) -> bool:
    marks = "".join(shown.split())
    if len(text) > 4 * len(shown) + _MIN_FLOOD:
        return True
    if len(marks) < _MIN_FLOOD:
        return False
    # Pasted logs, tables and code are full of rules and brackets, yet are far from all symbols.
    if sum(map(str.isalnum, marks)) < len(marks) * 0.15:
        return True
    words = shown.lower().split()
    repeated = sum(len(run[0]) for run in re.finditer(r"(.{1,4}?)\1{199,}", marks))
    return repeated > len(marks) / 2 or (len(words) >= 100 and len(set(words)) < len(words) / 25)


@cache
def _worded(pattern: str) -> re.Pattern[str]:
    # The gap may be empty, since invisible characters may have stood for the spaces.
    gapped = pattern.replace(" ?", " ").replace(" ", r"(?:[\s,*#/-]{0,12}+)")
    return re.compile(rf"(?<![^\W_]){gapped}(?:(?<!\w)|(?![^\W_]))")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
