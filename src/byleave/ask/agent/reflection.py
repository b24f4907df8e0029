"""Checks each number, key, path and quotation of a model's answer against the tool results."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from byleave.ask.agent.state import Fact

KEY = re.compile(r"(?<![\w/.-])(?:[A-Z][A-Z0-9_]+-\d+|[A-Za-z][\w.-]*:[1-9]\d*)(?![\w-])")
_QUOTE = re.compile(
    r"```[^\n`]*\n(.*?)```|`([^`\n]+)`|\"([^\"\n]+)\"|“([^“”]+)”|«([^«»]+)»|^> ?([^\n]+)"
    r"|(?<!\w)['‘]([^'‘’\n]{8,})['’](?!\w)",
    re.DOTALL | re.MULTILINE,
)
_URL = re.compile(r"https?://[^\s<>)\]]*[^\s<>)\].,;:]")
_PATH = re.compile(
    r"(?<![\w/.-])/?(?:[\w.@-]{1,200}+/){0,30}[\w-][\w.-]{1,200}\.[a-z][a-z0-9]{1,5}\b|(?<![\w/])"
    r"(?:[\w.-]{1,200}+/){2,}[\w-]*"
)
_LITERAL = re.compile(r"\b\d{4}-(?:W\d\d|Q\d|\d\d(?:-\d\d)?)\b|\b\d+(?:\.\d+){2,}\b")
_IDENTIFIER = re.compile(r"(?<![\w.-])[A-Za-z][A-Za-z_]*[-_]?\d\w*(?:[-_.]\w+)*")
_COMMIT = re.compile(r"\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,40}\b")
_NUMBER = re.compile(r"(?<![\w.])(\d{1,3}(?:[, \u00a0\u202f]\d{3})+(?!\d)|\d+)(?:[.,](\d+))?( ?%)?")
_PLAIN_NUMBER = re.compile(r"(?<![\w.-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w-])")
_LIST_MARK = re.compile(r"^[ \t]*(?:\d{1,2}[.)]|[-*•])\s+", re.MULTILINE)
_SENTENCE = re.compile(
    r"```.*?```\n?|[^\n]*?(?:(?<!\b\d)[.!?]{1,9} +|(?<=\d)\. +(?=[A-ZА-Я])|\n|\Z)", re.S
)
# Offsets and limits are the model's own choice, so they support nothing.
_PAGING = ("next_offset", "left_out")


class ClaimChecker:
    """All that the tools said."""

    def __init__(self, facts: Sequence[Fact], question: str) -> None:
        self._numbers: set[float] = set()
        texts = [text for fact in facts if fact.data for text in self._walk(fact.data)]
        joined = "\n".join(texts)
        self._numbers |= {float(one.replace(",", "")) for one in _PLAIN_NUMBER.findall(joined)}
        # The asker's own number counts once a tool has accepted it, as in "older than 90 days".
        asked = set(re.findall(r"\d+(?:\.\d+)?", question))
        for fact in (one for one in facts if one.data):
            given = re.findall(r"\d+(?:\.\d+)?", " ".join(map(str, fact.arguments.values())))
            self._numbers |= set(map(float, asked.intersection(given)))
        self._numbers |= {float(day) for at in _LITERAL.findall(joined) for day in _parts(at)}
        # An error repeats the argument that was not found, so only the asker's own count.
        self._text = _flat("\n".join([joined, question, *(fact.tool for fact in facts)]))
        self._unnumbered = _flat(re.sub(r"(?m)^\d+ [+ -]?", "", joined))

    def lacks(self, answer: str) -> list[str]:
        """The claims that nothing supports, as the answer spells them."""
        missing: list[str] = []

        def check(match: re.Match[str]) -> str:
            claim = next(filter(None, match.groups()), match[0])
            if not self._holds(claim):
                missing.append(claim.strip())
            return " "

        rest = _QUOTE.sub(check, _LIST_MARK.sub("", answer))
        rest = _PATH.sub(check, _URL.sub(check, rest))
        # The digits in `CVE-2021-44228` or `x86_64` are no figures, if a result has the whole.
        rest = _IDENTIFIER.sub(lambda one: " " if self._has(_flat(one[0])) else one[0], rest)
        for pattern in (KEY, _LITERAL, _COMMIT):
            rest = pattern.sub(check, rest)
        missing += [one[0].strip() for one in _NUMBER.finditer(rest) if not self._counts(one)]
        return list(dict.fromkeys(missing))

    def pruned(self, answer: str) -> str:
        """Without the sentences that hold an unsupported claim."""
        # A quotation may run over several sentences, so it is first made one word.
        marked = _QUOTE.sub(lambda one: "\0" if self.lacks(one[0]) else one[0], answer)
        kept = [
            one if "\0" not in one and not self.lacks(one) else "\n" * one.endswith("\n")
            for one in _SENTENCE.findall(marked)
        ]
        text = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<! ) +\n", "\n", "".join(kept))).strip()
        return "" if self.lacks(text) else text

    def _holds(self, claim: str) -> bool:
        place = re.fullmatch(r"(\S+\.\w+):(\d+)(?:-(\d+))?", claim.strip())
        if place and not self._has(_flat(claim)):
            lines = (float(line) in self._numbers for line in place.groups()[1:] if line)
            return self._has(_flat(place[1])) and all(lines)
        if number := _NUMBER.fullmatch(claim):
            return self._counts(number)
        pieces = (_flat(piece).strip(" .,;:") for piece in re.split(r"…|\.\.\.", claim))
        return all(self._has(piece) for piece in pieces if piece)

    def _has(self, piece: str) -> bool:
        whole = re.compile(rf"(?<![^\W_]){re.escape(piece)}(?![^\W_])")
        return bool(whole.search(self._text) or whole.search(self._unnumbered))

    def _counts(self, number: re.Match[str]) -> bool:
        """A figure may be rounded, and a share may be given in per cent."""
        whole, fraction, percent = number.groups()
        digits = len(fraction or "")
        value = float(f"{re.sub(r'[^0-9]', '', whole) or int(whole)}.{fraction or 0}")
        slack = 0.5 / 10**digits + 1e-9
        known = self._numbers | (
            {one * 100 for one in self._numbers if one < 1} if percent else set()
        )
        return any(abs(one - value) <= slack for one in known)

    def _walk(self, value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            for name, item in value.items():
                yield name.replace("_", " ") + f" {name}"
                if name not in _PAGING:
                    yield from self._walk(item)
        elif isinstance(value, list | tuple):
            self._numbers.add(len(value))
            for item in value:
                yield from self._walk(item)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            self._numbers.add(abs(value))


def _flat(text: str) -> str:
    return " ".join(re.sub(r"[`*]", "", text).replace("’", "'").casefold().split())


def _parts(literal: str) -> list[str]:
    """A date may be written out, as in "5 March 2024"."""
    return re.findall(r"\d+", literal) if "-" in literal else []
