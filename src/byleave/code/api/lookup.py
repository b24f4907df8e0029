"""The public symbols of one name, from only the files that may declare it."""

import re
from collections.abc import Iterable

from byleave.code.api.model import Finder, Language, Symbol
from byleave.code.api.surface import has_api, language_for
from byleave.code.paths import is_test
from byleave.git.tree import Tree

_SOURCES = ("*.py", "*.pyi", "*.go", "*.js", "*.jsx", "*.[cm]js", "*.ts", "*.tsx", "*.[cm]ts")
_MODIFIERS = (
    r"export|default|declare|abstract|async|public|protected|static|readonly|override|get|set"
    r"|def|class|function\*?|interface|enum|namespace|type|const|let|var|func(?: \([^)]*\))?"
)


class ApiLookup:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._finders: dict[Language, Finder] = {}
        self._found: dict[tuple[str, bool], list[Symbol]] = {}

    def named(self, word: str) -> list[Symbol]:
        """Those with this as the last part of one of their names."""
        return [one for one in self._around(word, False) if one.short_name == word]

    def classes(self, word: str) -> list[Symbol]:
        found = self._around(word, True)
        return [one for one in found if one.short_name == word and one.kind == "class"]

    def members(self, word: str) -> set[str]:
        """What the classes of this name hold, or inherit."""
        found = self._around(word, True)
        return {one.short_name for one in found if one.owner.rpartition(".")[2] == word}

    def _around(self, word: str, only_types: bool) -> list[Symbol]:
        if (word, only_types) not in self._found:
            self._found[word, only_types] = list(self._read(word, only_types))
        return self._found[word, only_types]

    def _read(self, word: str, only_types: bool) -> Iterable[Symbol]:
        declares = _declaration(word, only_types)
        paths: dict[Language, set[str]] = {}
        for path, _, text in self._tree.grep([word], globs=_SOURCES):
            if declares.search(text[:400]) and has_api(path) and not is_test(path):
                language = language_for(path)
                paths.setdefault(language, set()).add(path)
                if language not in self._finders:
                    self._finders[language] = language.open_finder(self._tree)
        for key, among in paths.items():
            yield from (one for one in self._finders[key](word, among) if one.exported)


def _declaration(word: str, only_types: bool) -> re.Pattern[str]:
    """A line that may give the word its meaning. Too many do no harm but to the time."""
    name = re.escape(word)
    aliased = (
        rf"\bas {name}\b|\bexports\.{name}\b|^(?:export (?:const )?)?{name} *(?::.*)?= *[\w.]+;?$"
    )
    if only_types:
        return re.compile(rf"\b(?:class|type) {name}\b|^\t{name} (?:struct|interface)\b|{aliased}")
    return re.compile(
        rf"^\s*(?:(?:{_MODIFIERS}) +)+{name}\b|\b(?:self|this)\.{name} *[:=]|{aliased}"
        rf"|^\s*\*?{name}\b(?:\??[:<]| +[\w*\[=]|\(.*(?:\{{|\):.*|\) \S.*)$|\($|$)"
    )
