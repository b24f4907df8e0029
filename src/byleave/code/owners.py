"""CODEOWNERS, read as each forge reads it."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from byleave.core.file_text import split_lines
from byleave.core.globs import matches
from byleave.git.tree import Tree

_PLACES = {
    "github": (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"),
    "gitea": ("CODEOWNERS", "docs/CODEOWNERS", ".gitea/CODEOWNERS", ".forgejo/CODEOWNERS"),
}
_WORD = re.compile(r"(?:\\.|[^\s\\])+")
_MAX_PATH_CHARS = 500

Rule = tuple[str, list[str]]


def owners_of(target: Tree, forge: str, paths: Collection[str]) -> set[str]:
    """`@login`, `@org/team` and email addresses, in lower case."""
    text = next((target.text(place) for place in _PLACES[forge] if place in target), None)
    return owners_in(text or "", forge, paths)


def owners_in(text: str, forge: str, paths: Collection[str]) -> set[str]:
    rules = list(_rules(text))
    return set(_last_match(rules, paths) if forge == "github" else _every_match(rules, paths))


def _rules(text: str) -> Iterator[Rule]:
    for line in split_lines(text):
        if words := _WORD.findall(re.split(r"(?:^|\s)#", line)[0]):
            yield words[0], [word.lower() for word in words[1:] if "@" in word]


def _last_match(rules: list[Rule], paths: Collection[str]) -> Iterator[str]:
    left = set(paths)
    for pattern, owners in reversed(rules):
        with suppress(ValueError):
            found = {path for path in left if _covers(pattern, path)}
            left -= found
            yield from owners if found else ()


def _covers(pattern: str, path: str) -> bool:
    if not matches(path, (pattern,)):
        return False
    # Unlike in .gitignore, `docs/*` stops at the files of that very folder.
    if pattern.endswith("/*") and "**" not in pattern:
        return path.count("/") == pattern.lstrip("/").count("/")
    return True


def _every_match(rules: list[Rule], paths: Collection[str]) -> Iterator[str]:
    """Gitea's patterns are regular expressions, in which a backslash is written twice."""
    for pattern, owners in rules:
        negated = pattern.startswith("!")
        with suppress(re.error, OverflowError):
            rule = re.compile(re.sub(r"\\(.)", r"\1", pattern.removeprefix("!")))
            if any(bool(rule.fullmatch(path[:_MAX_PATH_CHARS])) != negated for path in paths):
                yield from owners
