"""The names that the trackers use, so that a question can be put in their words."""

from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from typing import get_args

from byleave.bugs.answers.cache import throttled, trackers_of
from byleave.bugs.answers.selection import Basis, basis_of
from byleave.bugs.answers.sheet import sheet_of
from byleave.bugs.filters import NameField
from byleave.bugs.query.fields import FIELDS, Snapshot
from byleave.core.operation import operation
from byleave.core.words import fold
from byleave.runs.runtime import Runtime

_MAX_NAMES = 30
_MAX_WORDS = 60
_CLOSE = 0.8


@dataclass(frozen=True)
class Glossary:
    names: dict[str, list[str]]
    """By filter: all of its names if they are few, or else those that are like the words."""
    fields: list[str]
    """Those that the data has."""
    basis: Basis


class _Names:
    """Those of one filter, by the words in them."""

    def __init__(self, names: set[str]) -> None:
        self._words = {name: frozenset(fold(name).split()) for name in names}
        self._holding: dict[str, list[str]] = defaultdict(list)
        for name, words in self._words.items():
            for word in words:
                self._holding[word].append(name)

    def shortlist(self, asked: list[str]) -> list[str]:
        if len(self._words) <= _MAX_NAMES:
            return sorted(self._words)
        # A slip seldom hits the first letter, and comparing every name would be slow.
        initials = {word[0] for word in asked}
        spelled = [word for word in self._holding if word[0] in initials]
        slips = (word for word in asked if word.isalpha() and word not in self._holding)
        near = {
            *asked,
            *(one for word in slips for one in get_close_matches(word, spelled, 2, _CLOSE)),
        }
        alike = {name: self._words[name] for word in near for name in self._holding.get(word, ())}
        ranked = sorted(alike, key=lambda one: (len(alike[one] - near), -len(alike[one]), one))
        return ranked[:_MAX_NAMES]


@operation("find_bug_names", tool=True)
@throttled
def glossary(runtime: Runtime, words: str = "") -> Glossary:
    """The names that each filter takes. Of a long list, only those that are like the words."""
    trackers = trackers_of(runtime)
    sheets = [sheet_of(runtime, tracker) for tracker in trackers]
    snapshot = Snapshot(runtime, sheets, 0)
    asked = fold(words).split()[:_MAX_WORDS]
    lists = snapshot.table.kept("glossary", lambda: _lists_of(snapshot))
    names = {field: each.shortlist(asked) for field, each in lists.items()}
    names["project"] = sorted(snapshot.names(FIELDS["project"]))
    names["tracker"] = [one.name for one in trackers]
    fields = sorted({field for tracker in trackers for field in tracker.fields})
    return Glossary(names, fields, basis_of(runtime, trackers, None, "every type"))


def _lists_of(snapshot: Snapshot) -> dict[str, _Names]:
    return {name: _Names(snapshot.names(FIELDS[name])) for name in ("type", *get_args(NameField))}
