"""zizmor, for GitHub Actions workflows and actions."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from byleave.code.programs import ScannerError, run_program
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.finding import Finding, Severity
from byleave.core.scratch import scratch_folder
from byleave.review.check import Remark

_ARGS = (
    "--offline", "--no-config", "--no-ignores", "--no-exit-codes", "--no-progress", "--quiet",
    "--min-severity", "medium", "--min-confidence", "medium", "--format", "json-v1",
)  # fmt: skip
_NO_VALID_INPUT = 3
_WORKFLOW = re.compile(r"\.(github|gitea|forgejo)/workflows/[^/]+\.ya?ml")
_ACTION = re.compile(r"(.*/)?action\.ya?ml")
# zizmor rates these as high, but they are a stance on pinning that most teams do not take.
_HARDENING = ("unpinned-uses", "unpinned-images")


class _Point(msgspec.Struct):
    row: int
    column: int


class _Range(msgspec.Struct):
    start_point: _Point
    end_point: _Point


class _Concrete(msgspec.Struct):
    location: _Range
    feature: str


class _Symbolic(msgspec.Struct):
    kind: str
    annotation: str


class _Location(msgspec.Struct):
    symbolic: _Symbolic
    concrete: _Concrete


class _Determinations(msgspec.Struct):
    severity: str


class _Result(msgspec.Struct):
    ident: str
    desc: str
    determinations: _Determinations
    locations: list[_Location]


class _Problem(NamedTuple):
    audit: str
    severity: Severity
    message: str
    lines: range
    code: str
    """Its first line, with no version: a moved or upgraded step is the same problem."""


def is_workflow(path: str) -> bool:
    return bool(_WORKFLOW.fullmatch(path) or _ACTION.fullmatch(path))


def audit(program: Path, workspace: Workspace, file: ChangedFile) -> Iterator[Finding | Remark]:
    problems = _problems(program, workspace.text(file), file.path)
    if problems is None:
        yield Remark(file.path, "zizmor could not read it as a workflow or action")
        return
    before = workspace.text(file, "old") if problems and is_workflow(file.old_path) else ""
    known = _problems(program, before, file.old_path) if before else None
    old = Counter((problem.audit, problem.code) for problem in known or ())
    placed = [(next((n for n in one.lines if n in file.added), 0), one) for one in problems]
    # Problems on untouched lines come first, to use up their own entries in `old`.
    for line, problem in sorted(placed, key=lambda one: one[0]):
        old[problem.audit, problem.code] -= 1
        if line and old[problem.audit, problem.code] < 0:
            evidence = workspace.masked_lines(file)[line - 1]
            rule = f"risky.{problem.audit}"
            yield Finding(
                rule, problem.severity, file.path, line, problem.message, evidence=evidence
            )


def _problems(program: Path, text: str, path: str) -> list[_Problem] | None:
    """The problems in the text, or None if it is no workflow or action."""
    name = ".github/workflows/workflow.yml" if _WORKFLOW.fullmatch(path) else "action.yml"
    with scratch_folder() as scratch:
        copy = Path(scratch, name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(text.encode("utf-8", "replace"))
        done = run_program(program, (*_ARGS, name), scratch, (0, _NO_VALID_INPUT))
    if done.returncode == _NO_VALID_INPUT:
        return None
    try:
        results = msgspec.json.decode(done.stdout, type=list[_Result])
    except msgspec.DecodeError:
        raise ScannerError("zizmor", "printed a report that could not be read") from None
    return [_problem(result) for result in results]


def _problem(result: _Result) -> _Problem:
    where = next(one for one in result.locations if one.symbolic.kind == "Primary")
    start, end = where.concrete.location.start_point, where.concrete.location.end_point
    serious = result.determinations.severity == "High" and result.ident not in _HARDENING
    return _Problem(
        result.ident,
        "warning" if serious else "note",
        f"{result.desc[:1].upper()}{result.desc[1:]}: {where.symbolic.annotation}. "
        f"zizmor's manual has the remedy under `{result.ident}`.",
        range(start.row + 1, end.row + 1 + bool(end.column)),
        re.sub(r"@\S+", "", where.concrete.feature.strip().partition("\n")[0]).strip(),
    )
