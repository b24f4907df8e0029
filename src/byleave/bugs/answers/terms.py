"""A report as weighted terms, and how rare each is in the organisation's trackers."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import hypot, log, sqrt

from byleave.store.bugs.filed_text import OPENING

_TITLE_WEIGHT = 2.0
_HALVED_AFTER = 50
_COMMON, _COMMON_FEWEST = 0.25, 50
_LONGEST_WORD = 40
_WORD = re.compile(r"[^\W_]+")
# A key names a report, and says nothing about the fault.
_KEY = re.compile(r"\b[A-Z]{2,10}-\d+\b")
_KEY_END = re.compile(r"-(?<=[A-Z]-)\d")  # Much quicker to look for.
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ENDING = re.compile(r"(?<=...)(?:ations?|ings?|ed|es|e|ly|(?<!s)s)$")
_LONGEST_ENDING = len("ations")


def words_of(text: str) -> list[str]:
    text = text[:OPENING]
    return _WORD.findall(_KEY.sub(" ", text) if _KEY_END.search(text) else text)


@lru_cache(maxsize=50_000)
def terms_of(word: str) -> tuple[str, ...]:
    """The word's stem, and those of its parts if it is in camel case."""
    if len(word) > _LONGEST_WORD:
        return ()
    if word.isalpha() and word[1:].islower():  # Most words, which have no parts to look for.
        return (_stem(word.lower()),)
    return tuple(_stem(each.lower()) for each in (word, *parts_of(word)))


def _stem(word: str) -> str:
    ending = _ENDING.search(word, max(len(word) - _LONGEST_ENDING, 0))
    return word[: ending.start()] if ending else word


def parts_of(word: str) -> list[str]:
    """Of a word in camel case, and none of any other."""
    parts = _PART.findall(word) if word.isascii() else []
    return [part for part in parts if len(part) > 2] if len(parts) > 1 else []


def terms_in(text: str) -> Iterable[str]:
    return chain.from_iterable(map(terms_of, words_of(text)))


def _distinct_terms(text: str) -> set[str]:
    return set(chain.from_iterable(map(terms_of, set(words_of(text)))))


class Rarity:
    """From a sample, which is quick to read and gives the same on every database."""

    def __init__(self, texts: list[str]) -> None:
        self.size = len(texts)
        self.counts = Counter(chain.from_iterable(map(_distinct_terms, texts)))
        self._unseen = sqrt(log(2 * (self.size + 1)))
        self._weights = {t: sqrt(log((self.size + 1) / (n + 0.5))) for t, n in self.counts.items()}

    def is_common(self, term: str) -> bool:
        """Searching for such a term takes long, and finds little."""
        return self.counts[term] > max(_COMMON * self.size, _COMMON_FEWEST)

    def vector(self, title: str, description: str) -> dict[str, float]:
        """TF-IDF, of length one. Two are multiplied, so each has the root of a term's rarity.

        A report says what is wrong first, and goes on to code and logs: later words count less.
        """
        weight, unseen = self._weights.get, self._unseen
        counts: dict[str, float] = {}
        for place, term in enumerate(terms_in(description), _HALVED_AFTER):
            counts[term] = counts.get(term, 0) + _HALVED_AFTER / place
        vector = {t: sqrt(n) * weight(t, unseen) for t, n in counts.items()}
        for term in set(terms_in(title)):
            vector[term] = vector.get(term, 0) + _TITLE_WEIGHT * weight(term, unseen)
        length = hypot(*vector.values()) or 1
        return {term: value / length for term, value in vector.items()}
