"""Flags, variables, keys, routes and other names that are new to the source, or gone from it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import islice

from byleave.code.paths import MOSTLY_SOURCE, is_prose, is_test
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile, Side
from byleave.core.file_text import split_lines
from byleave.docs.library import Library, parts
from byleave.docs.names import (
    COMMENT,
    DEFINITION,
    NOUNS,
    Name,
    Seen,
    as_seen,
    essence_of,
    is_coined,
    names_in,
    ships,
)
from byleave.docs.result import Reason
from byleave.git.tree import Tree

_MAX_A_FILE = 40
_MAX_NAMES = 100
_TOO_MANY = f"the change removes over {_MAX_NAMES} names, and those from here on were not compared"
_ALIKE = 0.7
_WORD = re.compile(r"[\w-]+")

_EditedNames = tuple[set[str], list[Name], list[Name]]
"""The words that a file had, and the names on its added and on its removed lines."""


@dataclass(frozen=True)
class ChangedName:
    name: Name
    seen: Seen
    path: str
    is_new: bool
    renamed_to: str | None = None

    @property
    def happened(self) -> str:
        verb = "added" if self.is_new else "removed"
        verb = f"renamed to `{self.renamed_to}`" if self.renamed_to else verb
        return f"The {NOUNS[self.seen.kind]} `{self.seen.spelling}` was {verb}"

    @property
    def reason(self) -> Reason:
        kind, spelling, beside = self.seen
        reason = Reason(kind, f"{self.happened}.", spelling, self.path, self.name.line)
        if self.is_new:
            return replace(reason, action="added", beside=beside)
        return replace(reason, action="renamed" if self.renamed_to else "removed")


def changed_names(
    workspace: Workspace, files: Sequence[ChangedFile], library: Library
) -> tuple[list[ChangedName], dict[str, str]]:
    """The names and, by path, why some that are gone were not looked for in the docs.

    A name that only moves, or that any other file still has, has not changed.
    """
    files = [file for file in files if file.hunks and ships(file.path)]
    removed = _edited(workspace, files, "old", library)
    cut = {one.path: _TOO_MANY for one in removed[_MAX_NAMES:]}
    gone = _unknown_to(workspace.after, removed[:_MAX_NAMES])
    fresh = _unknown_to(workspace.before, _edited(workspace, files, "new", library)[:_MAX_NAMES])
    names_of = cache(partial(_edited_names, workspace))
    respelled = _new_words(files) if gone else set()
    gone = [
        replace(one, renamed_to=_successor(workspace, one, names_of))
        for one in gone
        # A framework makes `APP_MAX_SIZE` from a new field called `max_size`.
        if respelled.isdisjoint(map(essence_of, (one.name.word, one.name.word.partition("_")[2])))
    ]
    taken = {one.renamed_to for one in gone}
    return gone + [one for one in fresh if one.seen.spelling not in taken], cut


def _new_words(files: Sequence[ChangedFile]) -> set[str]:
    added = {word for file in files for word in _WORD.findall("\n".join(file.added.values()))}
    removed = {word for file in files for word in _WORD.findall("\n".join(file.removed.values()))}
    return {essence_of(word) for word in added - removed if not word.isupper()} - {""}


def _edited(
    workspace: Workspace, files: Sequence[ChangedFile], side: Side, library: Library
) -> list[ChangedName]:
    """Each spelling once, and one more than are compared if there are too many."""
    found: dict[str, ChangedName] = {}
    for one in (one for file in files for one in _in_file(workspace, file, side, library)):
        found[one.seen.spelling] = one
        if len(found) > _MAX_NAMES:
            break
    return list(found.values())


def _in_file(
    workspace: Workspace, file: ChangedFile, side: Side, library: Library
) -> Iterator[ChangedName]:
    other: Side = "old" if side == "new" else "new"
    kept = {one.word for one in names_in(file.path, list(file.edited_on(other).items()))}
    edited = names_in(file.path, list(file.edited_on(side).items()))
    names = [one for one in edited if one.word not in kept]
    if side == "new":  # The API readers know which new definitions are public.
        names = [one for one in names if one.lead != DEFINITION]
    text = workspace.text(file, other)
    words = set(_WORD.findall(text)) if any(is_coined(one.word) for one in names) else set()
    names = [one for one in names if not (is_coined(one.word) and one.word in words)]
    peers: list[Name] = []
    for name in _likeliest(names, library) if len(names) > _MAX_A_FILE else names:
        seen: Seen | None = None
        if name.lead != DEFINITION:
            peers = peers or _names_of(file.path, workspace.text(file, side))
            seen = as_seen(name, peers, library)
        elif is_coined(name.word) and library.entries(name.word):
            seen = Seen("name", name.word)
        if seen:
            yield ChangedName(name, seen, file.path, side == "new")


def _names_of(path: str, text: str) -> list[Name]:
    return list(names_in(path, list(enumerate(split_lines(text), 1))))


def _likeliest(names: Sequence[Name], library: Library) -> list[Name]:
    """The first few, and of the rest those that the code declares or the docs have."""
    first, rest = names[:_MAX_A_FILE], names[_MAX_A_FILE:]
    declared = (one for one in rest if one.declared_as)
    documented = (one for one in rest if is_coined(one.word) and one.word in library.words)
    return [*first, *islice(dict.fromkeys([*declared, *documented]), _MAX_NAMES)]


def _unknown_to(tree: Tree, changed: list[ChangedName]) -> list[ChangedName]:
    """Those that no file has but tests and prose. An everyday word counts only as a name."""
    bare = {one.name.word.lstrip("-") for one in changed}
    needles = {form for w in bare for form in (w, w.replace("-", "_"), w.replace("_", "-"))}
    words, names = set[str](), set[str]()
    counts = cache(lambda path: not (is_prose(path) or is_test(path)))
    for path, line, text in tree.grep(needles, globs=MOSTLY_SOURCE):
        if counts(path) and not COMMENT.match(text):
            words.update(_WORD.findall(text))
            names.update(one.word for one in names_in(path, [(line, text)]))
    words, names = {*map(essence_of, words)}, {*map(essence_of, names)}
    return [
        one
        for one in changed
        if essence_of(word := one.name.word) not in names
        and ((word.lstrip("-").isalpha() and not is_coined(word.lstrip("-")))
             or essence_of(word) not in words)
    ]  # fmt: skip


def _edited_names(workspace: Workspace, path: str) -> _EditedNames:
    file = workspace.files[path]
    added, removed = ([*names_in(path, [*one.items()])] for one in (file.added, file.removed))
    return set(_WORD.findall(workspace.text(file, "old"))), added, removed


def _successor(
    workspace: Workspace, was: ChangedName, names_of: Callable[[str], _EditedNames]
) -> str | None:
    """The new name that took its place on a line that is otherwise the same."""
    file, word = workspace.files[was.path], was.name.word
    hunk, old = file.hunk_at(was.name.line, "old"), file.removed[was.name.line]
    had, added, removed = names_of(was.path)
    heirs = {
        now.word
        for now in added
        if hunk and hunk.shows(now.line, "new")
        if now.word not in had and old.replace(word, now.word) == file.added[now.line]
    }
    rivals = (one for one in removed if one.word != word)
    if len(heirs) != 1 or any(old.replace(word, r.word) == file.removed[r.line] for r in rivals):
        return None
    heir, spelling = heirs.pop(), was.seen.spelling
    # In a bare list every line is like every other, so the names themselves must be alike.
    telling = re.findall(r"\w{5,}", old.replace(word, "").replace(was.name.lead, ""))
    is_bare = set(telling) <= {"class", "const", "export", "false", "string", "function", "public"}
    if (
        is_bare
        and SequenceMatcher(None, word, heir).ratio() < _ALIKE
        and parts(word)[-1:] != parts(heir)[-1:]
    ):
        return None
    if spelling == word:
        return heir
    return f"--{heir.replace('_', '-')}" if was.seen.kind == "flag" else heir.upper()
