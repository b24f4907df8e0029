"""The repository's pages, with the words and names that they have."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from byleave.code.pages import as_read
from byleave.code.workspace import Workspace
from byleave.core.bm25 import bm25
from byleave.docs.paths import is_changelog, is_doc_path, tells_the_past

_WORD = re.compile(r"[A-Za-z_]\w{2,}")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_HEADING = re.compile(r"^(?:#+|=+|\.S[HS]) (.*)|^(\w.*)\n[-=~^]{3,}", re.MULTILINE)
_STARTS_ENTRY = re.compile(
    r"""\s*+(?:[-*+|]|#+|=+|\.[A-Z]{1,2}|\.\. \w+::|:::)? *+(?:<a [^>]*></a> )?"""
    r"""[`*"\[]*(?:-\w\W{1,5}|[\w.]+\.)?"""
)
_RUN = re.compile(r"[\w-]+")
# Listing the pages' words costs as much as searching them for this many names.
_WORTH_AN_INDEX = 100
_MAX_MENTIONS = 50
_MAX_PAGES = 1500
_MAX_CHARS = 500_000
_SATURATION = 1.5
_LENGTH_EFFECT = 0.5


@dataclass(frozen=True)
class DocLine:
    """A line of the docs that has a name."""

    name: str
    path: str
    line: int
    starts_line: bool
    """The line is a heading, a row or an item for it, and no mere mention."""


class Library:
    """Changelogs are left out. `near` says which folders come first if there are too many pages."""

    def __init__(self, workspace: Workspace, near: Sequence[str] = ()) -> None:
        self.config = workspace.config
        self._tree, self._near = workspace.after, tuple(near)
        self._entries: dict[str, list[DocLine]] = {}

    @cached_property
    def _all(self) -> list[str]:
        return [p for p in self._tree.files if is_doc_path(p, self.config) and not is_changelog(p)]

    @property
    def left_out(self) -> int:
        return max(0, len(self._all) - _MAX_PAGES)

    @cached_property
    def paths(self) -> list[str]:
        def rank(path: str) -> tuple[bool, bool, int]:
            return not path.startswith(self._near), tells_the_past(path), len(path)

        return sorted(self._all, key=rank)[:_MAX_PAGES] if self.left_out else self._all

    @cached_property
    def texts(self) -> dict[str, str]:
        self._tree.prefetch(self.paths)
        return {p: as_read(p, (self._tree.text(p) or "")[:_MAX_CHARS]) for p in self.paths}

    @cached_property
    def current(self) -> dict[str, str]:
        """The pages that describe the present."""
        return {path: text for path, text in self.texts.items() if not tells_the_past(path)}

    @cached_property
    def words(self) -> set[str]:
        return set().union(*self._words_by_page.values())

    @cached_property
    def _words_by_page(self) -> dict[str, set[str]]:
        # Most words come again and again, and splitting finds them faster than a pattern.
        distinct = {path: " ".join({*text.split()}) for path, text in self.current.items()}
        return {path: {*_RUN.findall(text)} for path, text in distinct.items()}

    def entries(self, name: str) -> list[DocLine]:
        """The best line of each page that has the name. An everyday word must head its line."""
        if name not in self._entries:
            paths: Iterable[str] = self.current
            if len(self._entries) > _WORTH_AN_INDEX:
                wanted = {*_RUN.findall(name)}
                paths = (path for path, words in self._words_by_page.items() if wanted <= words)
            texts = ((path, self.current[path]) for path in paths)
            found = (_entry(name, path, text) for path, text in texts if name in text)
            self._entries[name] = list(filter(None, found))
        return self._entries[name]


def _entry(name: str, path: str, text: str) -> DocLine | None:
    is_plain = name.isalpha() and name[1:].islower()
    best = None
    for found in islice(re.finditer(rf"{re.escape(name)}(?![\w-])", text), _MAX_MENTIONS):
        before = text[max(0, found.start() - 200) : found.start()].rpartition("\n")[2]
        if re.match(r"[\w-]", before[-1:]):
            continue
        starts = bool(_STARTS_ENTRY.fullmatch(before)) and (
            before[-1:] in ("`", "[", ".") or not is_plain
        )
        if starts or not (is_plain or best):
            best = DocLine(name, path, text.count("\n", 0, found.start()) + 1, starts)
        if starts:
            break
    return best


def words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


@lru_cache(maxsize=50_000)
def parts(word: str) -> tuple[str, ...]:
    """`maxRetries` and `MAX_RETRIES` have the same parts."""
    return tuple(part.lower().removesuffix("s") for part in _PART.findall(word) if len(part) > 2)


def in_parts(counts: Counter[str]) -> Counter[str]:
    split: Counter[str] = Counter()
    for word, count in counts.items():
        for part in parts(word):
            split[part] += count
    return split


def headings(text: str) -> str:
    return " ".join(marked + underlined for marked, underlined in _HEADING.findall(text))


def similarity(query: Counter[str], documents: Iterable[Counter[str]]) -> list[float]:
    """BM25, with the best at 1."""
    weights = {word: 1 + math.log(count) for word, count in query.items()}
    return relative(bm25(weights, documents, _SATURATION, _LENGTH_EFFECT))


def relative(values: Sequence[float]) -> list[float]:
    best = max(values, default=0) or 1
    return [value / best for value in values]
