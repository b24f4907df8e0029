"""What a reviewer's comment asks for, by rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from byleave.docs.loop import phrases

Meaning = Literal["request", "objection", "question", "thanks", "unclear"]
Language = Literal["en", "ru", "uk"]

_RANKED: tuple[Meaning, ...] = ("request", "objection", "question", "thanks", "unclear")
_MAX_CHARACTERS = 8000
_MAX_CLAUSE = 600
_FEW_WORDS = 3
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})([^\n]*)\n.*?^ {0,3}\1 *$", re.MULTILINE | re.DOTALL)
_NOT_THEIRS = re.compile(r"<!--.*?-->|^ {0,3}>[^\n]*|^On [^\n]*wrote:$", re.MULTILINE | re.DOTALL)
_LITERAL = re.compile(
    r"""`+[^`\n]+`+|"[^"\n]*"|«[^»\n]*»|“[^”\n]*”|(?<!\w)'[^'\n]*'(?!\w)|\w+://\S+"""
)
_BUT = re.compile(r"\b(but|however|но|однако|але|проте|однак)\W*$", re.IGNORECASE)
_ADDRESS = re.compile(r"\A\s*@([\w\[\]-]+)[,:]?\s*")


@dataclass(frozen=True)
class Reading:
    meanings: tuple[Meaning, ...]
    """All that it holds, the weightiest first."""
    language: Language
    words: str
    """Without what it quotes from others."""
    asks: str
    """Only the parts that may ask for an edit."""
    orders: str
    """Only those that surely do."""

    @property
    def meaning(self) -> Meaning:
        return self.meanings[0]


def read_comment(body: str, login: str | None = None) -> Reading | None:
    """None if it says nothing, or speaks to somebody else."""
    words = _own_words(body.replace("\r\n", "\n")[:_MAX_CHARACTERS]).strip()
    if address := _ADDRESS.match(words):
        ours = ("byleave", (login or "").casefold().removesuffix("[bot]"))
        if address[1].casefold().removesuffix("[bot]") not in ours:
            return None
        words = words[address.end() :]
    if not words or re.match(r"/\w+(\s|$)", words):
        return None
    # Quoted words mean nothing here. Their filler is as long, so places in both texts agree.
    plain = _LITERAL.sub(_filler, _FENCE.sub(_filler, words)).replace("’", "'")
    language: Language = "ru" if re.search("[а-яіїєґ]", plain, re.IGNORECASE) else "en"
    if language == "ru" and phrases.UKRAINIAN.search(plain):
        language = "uk"
    if any(fence[2].startswith("suggestion") for fence in _FENCE.finditer(words)):
        return Reading(("request",), language, words, words, words)
    found, asks, orders = set[Meaning](), [], []
    for start, stop in _clauses(plain):
        meaning = _meaning(plain[start:stop][:_MAX_CLAUSE])
        wordy = len(plain[start:stop].split()) > _FEW_WORDS
        if meaning == "request" or (meaning == "unclear" and wordy):
            asks.append(words[start:stop])
        if meaning == "request":
            orders.append(words[start:stop])
        # In "thanks, but the second line", the thanks are not the point.
        if meaning == "unclear" and _BUT.search(plain[:start][-20:]):
            found.discard("thanks")
        found.add(meaning)
    meanings = tuple(one for one in _RANKED if one in found) or ("unclear",)
    return Reading(meanings, language, words, "\n".join(asks), "\n".join(orders))


def _own_words(body: str) -> str:
    """A line of a suggestion may itself start with `>`."""
    parts, at = [], 0
    for fence in _FENCE.finditer(body):
        parts += [_NOT_THEIRS.sub("", body[at : fence.start()]), fence[0]]
        at = fence.end()
    return "".join([*parts, _NOT_THEIRS.sub("", body[at:])])


def _filler(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _clauses(plain: str) -> Iterator[tuple[int, int]]:
    start = 0
    for gap in phrases.BREAK.finditer(plain):
        if plain[start : gap.start()].strip():
            yield start, gap.start()
        start = gap.end()
    if plain[start:].strip():
        yield start, len(plain)


def _meaning(clause: str) -> Meaning:
    clause = " ".join(clause.split())
    asked = bool(re.search(r"\w.*\?\W*$", clause))
    if phrases.WONDERING.search(clause):
        return "question"
    if phrases.CONTENT.search(clause):
        return "question" if asked else "thanks"
    if phrases.REQUEST.search(clause):
        return "request"
    if asked:
        return "question"
    if phrases.OBJECTION.search(clause):
        return "objection"
    negated = re.search(r"\bnot\b|n't\b|\bне\b", clause, re.IGNORECASE)
    return "thanks" if phrases.THANKS.search(clause) and not negated else "unclear"
