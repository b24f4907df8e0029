"""Past bug fixes that the change undoes, and their regression tests that it deletes."""

import re
from collections.abc import Callable, Iterator, Sequence

from byleave.code.cases import Case
from byleave.code.fixes.edits import edits_of
from byleave.code.fixes.history import FixHistory, fix_history, holds_behaviour
from byleave.code.fixes.log import Commit
from byleave.code.fixes.undoing import Undoing, undone
from byleave.core.background import in_background
from byleave.core.change import ChangedFile
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, NotRun, Read, ReviewInput
from byleave.review.lost_tests import (
    first_removed_line,
    holds_tests,
    lost_tests,
    names_of,
)
from byleave.review.past_fixes import describe

RULES = ("history.undone-fix",)
WAITS = True

_MAX_FINDINGS = 20
_NAMED = 3


def check(review: ReviewInput) -> Iterator[CheckResult]:
    """The results, for which git reads the history in the background while other checks run."""
    sources = [file for file in review.files if file.is_text and holds_behaviour(file.path)]
    paths = [
        file.old_path
        for file in sorted(sources, key=lambda file: not file.removed)
        if file.kind in ("modified", "renamed") and next(edits_of(file.hunks), None)
    ]
    paths += [lost.file.old_path for lost in lost_tests(review) if not lost.explanation]
    if not paths:
        return iter(())
    if review.workspace.change.hunks_only:
        why = "The patch does not apply here, so its history is unknown."
        return iter([NotRun("history", why)])
    tracked = review.links.bugs_among if review.links else None
    read = in_background(lambda: fix_history(review.workspace, paths, tracked))
    return _outcomes(review, sources, read)


def _outcomes(
    review: ReviewInput, sources: Sequence[ChangedFile], read: Callable[[], FixHistory]
) -> Iterator[CheckResult]:
    history = read()
    yield from (NotRun("history", gap) for gap in history.gaps)
    if not history.gaps:
        yield Read("history", sources)
    undoings = list(undone(history, sources, review.workspace))
    unguarded = _regression_tests(review, history)
    keys = {key for one in (*(each.commit for each in undoings), *unguarded) for key in one.issues}
    known = review.links.find(keys) if review.links and keys else {}
    findings = []
    for each in undoings:
        _, cases = unguarded.pop(each.commit, (None, []))
        findings.append(_undone(each, cases, describe(each.commit, known, review.workspace)))
    for commit, (file, cases) in unguarded.items():
        findings.append(_unguarded(commit, file, cases, describe(commit, known, review.workspace)))
    yield from findings[:_MAX_FINDINGS]
    if len(findings) > _MAX_FINDINGS:
        yield NotRun("history", f"{_MAX_FINDINGS} of {len(findings):,} undone fixes are shown.")


def _regression_tests(
    review: ReviewInput, history: FixHistory
) -> dict[Commit, tuple[ChangedFile, list[Case]]]:
    """The lost tests that came with a fix. Those that go with the code under test are no loss."""
    if not any(holds_tests(file) and file.old_path in history.patches for file in review.files):
        return {}
    found: dict[Commit, tuple[ChangedFile, list[Case]]] = {}
    for file, cases, explanation in lost_tests(review):
        for case in () if explanation else cases:
            if commit := _brought_by(case, file, history):
                found.setdefault(commit, (file, []))[1].append(case)
    return found


def _brought_by(case: Case, file: ChangedFile, history: FixHistory) -> Commit | None:
    name = re.compile(rf"(?<!\w){re.escape(case.name)}(?!\w)")
    commits = []
    for patch in history.patches.get(file.old_path, ()):
        lines = (line for hunk in patch.hunks for line in hunk.lines)
        if {line.mark for line in lines if name.search(line.text)} - {" "} == {"+"}:
            commits.append(patch.commit)
    return min(commits, key=lambda commit: not commit.issues, default=None)


def _undone(undoing: Undoing, cases: Sequence[Case], fix: str) -> Finding:
    line, part = undoing.line, "" if undoing.whole else "part of "
    also = f" and deletes its {_tests(cases)}" if cases else ""
    return Finding(
        "history.undone-fix",
        # Most changes that take back only a part are tidying it, or have outgrown it.
        "warning" if undoing.whole or cases else "note",
        undoing.file.path,
        line.new or line.old,
        f"This undoes {part}the fix {fix}{also}; keep it, or say why it is no longer needed.",
        side="new" if line.new else "old",
        evidence=line.text.strip(),
        subject=undoing.commit.id,
        related=undoing.others,
    )


def _unguarded(commit: Commit, file: ChangedFile, cases: Sequence[Case], fix: str) -> Finding:
    line = first_removed_line(cases[0], file)
    return Finding(
        "history.undone-fix",
        "warning",
        file.path,
        line,
        f"This deletes the {_tests(cases)} of the fix {fix}; restore what still applies.",
        side="old",
        evidence=file.removed.get(line, "").strip(),
        subject=commit.id,
    )


def _tests(cases: Sequence[Case]) -> str:
    noun = "tests" if len(cases) > 1 else "test"
    return f"regression {noun} {names_of(cases, _NAMED)}"
