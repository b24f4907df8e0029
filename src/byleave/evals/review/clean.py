"""Merged changes whose lines no later fix has touched."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from byleave.code.fixes.edits import edits_of
from byleave.code.fixes.history import MAX_FIX_FILES
from byleave.code.fixes.log import Commit, patches
from byleave.code.fixes.messages import title_of
from byleave.code.languages import language_of
from byleave.code.naming import name_change
from byleave.code.patch import parse_patch
from byleave.code.paths import is_source
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.errors import InputError
from byleave.evals.review.cases import ReviewCase, draw_order
from byleave.evals.review.history import History
from byleave.evals.review.undone import changes_behaviour, edit_digest
from byleave.git.process import GitError

_LATEST = 2000
# A change needs time in use before the lack of a fix says anything.
_SETTLING_SECONDS = 30 * 24 * 3600
_MAX_FILES = 20
_MAX_LINES = 400
_PULL_REQUEST = re.compile(r"Merge pull request |.*\(#\d+\)$", re.MULTILINE)
_BLAMED = re.compile(r"^([0-9a-f]{40,64}) \d+ \d+ \d+$", re.MULTILINE)


def clean_changes(history: History, seed: int) -> Iterator[ReviewCase]:
    blame = _Blame(history)
    seen: set[str] = set()
    for head, base, title in sorted(_merged(history), key=lambda one: draw_order(seed, one[0])):
        change = name_change(history.repository, base, head, base, "a change")
        try:
            with Workspace(change) as workspace:
                sources, edit = _sources(workspace), edit_digest(workspace)
        except InputError:  # It is past the limits.
            continue
        if sources and edit not in seen and not blame.falls_on(base, head, sources):
            seen.add(edit)
            yield ReviewCase(f"clean {head[:10]}", "clean", title, change)


def _merged(history: History) -> Iterator[tuple[str, str, str]]:
    """The head, base and title of the mainline's commits and of pull requests into any branch."""
    listing = history.repository.line(
        "rev-list", f"--max-count={_LATEST}", "--min-parents=1", "--encoding=UTF-8",
        "--format=%ct %P%n%B%x00", history.tip,
    )  # fmt: skip
    entries = [entry.lstrip().split("\n", 2) for entry in listing.split("\0")[:-1]]
    newest = max((int(facts.split()[0]) for _, facts, _ in entries), default=0)
    for header, facts, message in entries:
        head, (at, base, *_) = header.split()[1], facts.split()
        landed = head in history.mainline or _PULL_REQUEST.match(message)
        if landed and int(at) <= newest - _SETTLING_SECONDS and (title := title_of(message)):
            yield head, base, title


def _sources(workspace: Workspace) -> list[str]:
    """The source files that gain code. There are none in a change too large to be a case."""
    files = workspace.files.values()
    size = sum(len(file.added) + len(file.removed) for file in files)
    if len(files) > _MAX_FILES or size > _MAX_LINES:
        return []

    def gains_code(file: ChangedFile) -> bool:
        old, new = workspace.text(file, "old"), workspace.text(file)
        return bool(file.added) and changes_behaviour(old, new, language_of(file.path))

    return [file.path for file in files if is_source(file.path) and gains_code(file)]


class _Blame:
    """Who last wrote the lines that each fix changed, or between which it added its own."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._authors: dict[tuple[Commit, str], set[str]] = {}

    def falls_on(self, base: str, head: str, paths: list[str]) -> bool:
        repository = self._history.repository
        own = set(repository.line("rev-list", f"{base}..{head}").split())
        later = set(repository.line("rev-list", f"{head}..{self._history.tip}").split())
        # By the file's name alone, since it may have moved to another folder.
        names = {PurePosixPath(path).name for path in paths}
        return any(
            own & self._blamed(fix, path)
            for fix, changed in reversed(self._history.fixes.items())
            if fix.id in later and sum(map(is_source, changed)) <= MAX_FIX_FILES
            for path in changed
            if PurePosixPath(path).name in names
        )

    def _blamed(self, fix: Commit, path: str) -> set[str]:
        if (fix, path) not in self._authors:
            ranges = [f"-L{line},{line}" for line in sorted(self._mended_lines(fix, path))]
            listing = ranges and self._history.repository.line(
                "blame", "--incremental", "-w", "--no-textconv", "--no-ignore-revs-file",
                *ranges, fix.parent, "--", path,
            )  # fmt: skip
            self._authors[fix, path] = set(_BLAMED.findall(listing or ""))
        return self._authors[fix, path]

    def _mended_lines(self, fix: Commit, path: str) -> set[int]:
        repository = self._history.repository
        try:
            found = list(patches(repository, {fix: [path]}))
        except GitError as error:
            if not repository.is_partial:
                raise
            raise InputError(
                f"{repository.root} lacks the files of past commits; clone it without `--filter`."
            ) from error
        numbers: set[int] = set()
        for _, patch in found:
            for edit in edits_of(parse_patch(patch)[0].hunks):
                if not edit.is_layout:
                    rows = edit.removed or (edit.above, edit.below)
                    numbers.update(row.line.old for row in rows if row and row.line.old)
        return numbers
