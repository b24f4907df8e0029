"""Database migrations: which files they are, and what their forward half does."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from byleave.code.languages import language_of
from byleave.code.languages.rules import Rule
from byleave.code.paths import is_example, is_test
from byleave.code.substance import effective
from byleave.code.syntax import find, outermost
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.toml import Table, load_packaged

_FLAGS = re.IGNORECASE | re.MULTILINE
_NOT_SQL = re.compile(
    r"--.*|/\*(?s:.*?)(?:\*/|\Z)|'[^']*'|\bAS\s+\$(\w*)\$(?s:.*?)(?:\$\1\$|\Z)", _FLAGS
)
_LOSES_DATA = "(loses data);"
_RENAMED_TO = (
    r"""(?:RENAME\s+TO\s+|rename_table[ (]++[^,\n]{1,200}+,\s*[:"'])(?P<table>[\w."`\[\]]+)"""
)


class Framework(Table, frozen=True):
    """Its patterns capture the `step` and its `table`."""

    name: str
    files: str
    made: str
    """A new table, which has no data and no users."""
    destroys: tuple[str, ...]
    breaks: tuple[str, ...]
    marker: str = ""
    """What the text must hold."""
    skipped: str = "(?!)"
    """The mark of a file that only repeats earlier migrations."""
    undoing: Rule = ""
    undo_files: str = "(?!)"
    undo_text: str = "(?!)"


class _Frameworks(Table, frozen=True):
    frameworks: tuple[Framework, ...]


class Step(NamedTuple):
    line: int
    name: str
    destroys: bool
    table: str
    """Otherwise it breaks the code that is running."""


def framework_of(file: ChangedFile, workspace: Workspace) -> Framework | None:
    """None for a file that is no migration."""
    if (
        not file.path.endswith((".sql", ".py", ".rb"))
        or is_test(file.path)
        or is_example(file.path)
    ):
        return None
    for one in _frameworks():
        if re.search(one.files, file.path, _FLAGS):
            text = workspace.text(file, "old" if file.kind == "deleted" else "new")
            if re.search(one.marker, text, _FLAGS):
                return one
    return None


def forward_half(text: str, path: str, framework: Framework) -> str:
    """The migration without comments and without what undoes it. Lines keep their numbers."""

    def blank(found: re.Match[str]) -> str:
        # A string leaves a number that tells it from others, and Prisma's warning leaves a mark.
        left = f" {crc32(found[0].encode())} " if found[0].startswith("'") else ""
        left = _LOSES_DATA if "You are about to drop the" in found[0] else left
        return left + "\n" * found[0].count("\n")

    text = text.replace("\r\n", "\n")
    if re.search(framework.undo_files, path, _FLAGS) or re.search(framework.skipped, text, _FLAGS):
        return ""
    if not (language := language_of(path)):
        return _NOT_SQL.sub(blank, re.sub(framework.undo_text, blank, text, flags=_FLAGS))
    pieces, start = [], 0
    for first, end in outermost(find(text, language, framework.undoing)):
        pieces += [text[start:first], "_", "\n" * text.count("\n", first, end)]
        start = end
    return effective("".join([*pieces, text[start:]]), language)


def harmful_steps(forward: str, framework: Framework, new_tables: set[str]) -> list[Step]:
    """`new_tables` are those that the change has made so far. This migration's are added."""
    frameworks = dict.fromkeys((framework.name, "SQL"))
    both = [one for one in _frameworks() if one.name in frameworks]
    made = {_table(one): one.start() for each in both for one in _all(each.made, forward)}
    # A table is rebuilt by copying it, dropping one of the two and renaming the other.
    rebuilt = {_table(one) for one in _all(_RENAMED_TO, forward) if _LOSES_DATA not in forward}
    patterns = [(one, one in each.destroys) for each in both for one in each.destroys + each.breaks]
    breaks = [found.start() for found in re.finditer("\n", forward)]
    steps = []
    for pattern, destroys in patterns:
        for found in _all(pattern, forward):
            table, place = _table(found), found.start("step")
            may_be_made_later = not destroys or found.groupdict().get("if")
            is_new = table in made and (may_be_made_later or made[table] < place)
            if not (is_new or table in new_tables or (destroys and made and table in rebuilt)):
                name = " ".join(found["step"].split())
                steps.append(Step(bisect_left(breaks, place) + 1, name, destroys, table))
    new_tables.update(made.keys() - rebuilt)
    return sorted(steps)


def _table(found: re.Match[str]) -> str:
    return (found.groupdict().get("table") or "").rpartition(".")[2].strip('"`[]').lower()


def _all(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern, text, _FLAGS)


@cache
def _frameworks() -> tuple[Framework, ...]:
    return load_packaged("byleave.review", "migrations.toml", _Frameworks).frameworks
