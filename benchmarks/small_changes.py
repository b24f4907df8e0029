"""A repository's latest small changes, by what they touch."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.changes import Range
from benchmarks.measure import BenchmarkError
from byleave.code.languages import language_of
from byleave.code.paths import is_prose, is_source
from tests.support.repos import Repo

PUBLIC_PYTHON, PYTHON, TYPESCRIPT, DOCS = KINDS = ("Python API", "Python", "TypeScript", "docs")

_MAX_FILES = 5
_MAX_LINES = 100
_COMMITS = 600
_PUBLIC_DEFINITION = re.compile(r"^[-+]( {4})?(async def|def|class) [A-Za-z]", re.MULTILINE)


def small_changes(repo: Path) -> Iterator[tuple[str, Range]]:
    """Each with its kind, newest first. A merge counts as one change with all its work."""
    for row in (
        Repo(repo)
        .git("rev-list", "--first-parent", "--parents", f"-{_COMMITS}", "HEAD")
        .splitlines()
    ):
        head, *parents = row.split()
        if parents and (kind := _kind(change := Range(repo, parents[0], head))):
            yield kind, change


def _kind(change: Range) -> str | None:
    try:
        rows = [row.split("\t") for row in change.diff("--numstat", "--no-renames").splitlines()]
    except BenchmarkError:  # A clone may leave out large files.
        return None
    lines = sum(int(count) for row in rows for count in row[:2] if count.isdigit())
    if len(rows) > _MAX_FILES or lines > _MAX_LINES:
        return None
    paths = [row[2] for row in rows]
    known = {path: language_of(path) for path in paths if is_source(path)}
    sources = {path: language and language.name for path, language in known.items()}
    if python := [path for path, language in sources.items() if language == "python"]:
        return PUBLIC_PYTHON if _PUBLIC_DEFINITION.search(change.diff(paths=python)) else PYTHON
    if {"typescript", "tsx"}.intersection(sources.values()):
        return TYPESCRIPT
    return DOCS if not sources and any(map(is_prose, paths)) else None
