"""What a reviewer's comment says to byleave, without what it quotes from others."""

import re
from dataclasses import dataclass
from typing import Literal

Language = Literal["en", "ru", "uk"]

_MAX_CHARACTERS = 8000
_FENCE = re.compile(
    r"^ {0,3}(`{3,}+(?![^\n`]*`)|~{3,}+)([^\n]*)\n.*?(?:^ {0,3}\1[`~]* *$|\Z)",
    re.MULTILINE | re.DOTALL,
)
_NOT_THEIRS = re.compile(
    r"(?<!`)<!--.*?(?:-->|\Z)|^ {0,3}>[^\n]*|^On [^\n]*wrote:$", re.MULTILINE | re.DOTALL
)
_LITERAL = re.compile(r"""`{1,9}[^`\n]++`+|"[^"\n]*"|«[^«»\n]*»""")
_ADDRESS = re.compile(r"\A\s*@([\w\[\]-]+)[,:]?\s*")
_THANKS = re.compile(r"(?:(?:thanks|thank you|lgtm|\+1|👍|спасибо|дякую)[\s.,!]*)+", re.IGNORECASE)
_UKRAINIAN = re.compile(r"[іїєґ]|дякую|будь ласка|\b(чому|що|це)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    words: str
    language: Language
    is_thanks: bool
    """It is that and no more."""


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
    plain = _LITERAL.sub("", _FENCE.sub("", words))
    language: Language = "ru" if re.search("[а-я]", plain, re.IGNORECASE) else "en"
    language = "uk" if _UKRAINIAN.search(plain) else language
    return Reading(words, language, bool(_THANKS.fullmatch(words)))


def _own_words(body: str) -> str:
    """A line of a suggestion may itself start with `>`."""
    parts, at = [], 0
    for fence in _FENCE.finditer(body):
        parts += [_NOT_THEIRS.sub("", body[at : fence.start()]), fence[0]]
        at = fence.end()
    return "".join([*parts, _NOT_THEIRS.sub("", body[at:])])
