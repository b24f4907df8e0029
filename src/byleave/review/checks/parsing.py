"""Files that no longer parse. Python has a check of its own."""

import re
from collections.abc import Iterable, Iterator

from byleave.code.languages import PYTHON, Language, format_of
from byleave.code.paths import is_example, is_fixture, is_template, is_test, may_be_program
from byleave.code.syntax import errors_in, is_too_deep
from byleave.code.syntax_errors import SyntaxProblem, code_problem, data_problem, is_checked_data
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.finding import Finding
from byleave.review.check import CheckResult, Read, Remark, ReviewInput, each_file

RULES = ("lint.syntax-error",)
_PLACEHOLDER = re.compile(
    r"(?<!\$)\{\{(?:[-#/]| ?[\w.$]+(?: [\w.$\"]+){0,9} ?(?:\}\}|\|))"
    r"|\{%|<%"
)
_VARIABLE = re.compile(r"(?:^|[:=] ?)[$@]\{?[A-Z_]{2}")
# Each branch may open a bracket that is closed once.
_CONDITIONAL = re.compile(r"\s*#\s*(if|el)")
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)


def check(review: ReviewInput) -> Iterable[CheckResult]:
    workspace = review.workspace

    def examine(file: ChangedFile) -> Iterator[CheckResult]:
        language = format_of(file.path)
        if language is None or language is PYTHON:
            return
        if is_too_deep(workspace.text(file), language):
            yield Remark(file.path, "is nested too deeply to be parsed", broken=True)
        elif is_fixture(file.path):  # It may be broken on purpose, so it draws no finding.
            results = _program(file, language, workspace) if language.is_program else ()
            yield from (one for one in results if isinstance(one, Remark))
        elif is_checked_data(language):
            yield from _data(file, language, workspace)
        # Markup is often a template.
        elif language.is_program or not may_be_program(file.path):
            yield from _program(file, language, workspace)

    files = () if workspace.change.hunks_only else review.files
    return each_file("parsing", (f for f in files if f.hunks and f.kind != "deleted"), examine)


def _data(file: ChangedFile, language: Language, workspace: Workspace) -> Iterator[CheckResult]:
    text = workspace.text(file)
    problem = data_problem(text, file.path, language)
    if not problem:
        yield Read("lint", [file])
    elif (
        _is_template(file)
        or (file.kind == "added" and (is_test(file.path) or is_example(file.path)))
        or data_problem(workspace.text(file, "old"), file.old_path, language)
    ):
        yield Remark(file.path, f"is not plain {language.name}, so its syntax was not checked")
    else:
        yield from _broken(file, language, text, problem)


def _program(file: ChangedFile, language: Language, workspace: Workspace) -> Iterator[CheckResult]:
    text, old = workspace.text(file), workspace.text(file, "old")
    if not (errors := errors_in(text, language)):
        return
    edited = (*file.added.values(), *file.removed.values())
    is_plain = not (_is_template(file) or any(map(_CONDITIONAL.match, edited)))
    problem = code_problem(text, old, language) if is_plain and language.rules.risks else None
    before = errors_in(old, language)
    # Where no rule relies on the grammar, only a file that it could read before counts.
    is_worse = errors > before if language.rules.risks else not (before or file.kind == "added")
    if problem or is_worse:
        yield from _broken(file, language, text, problem)


def _is_template(file: ChangedFile) -> bool:
    if file.kind == "added" and is_template(file.path):
        return True
    if file.path.endswith((".json", ".toml")) and any(map(_VARIABLE.search, file.added.values())):
        return True
    return any(map(_PLACEHOLDER.search, file.added.values()))


def _broken(
    file: ChangedFile, language: Language, text: str, problem: SyntaxProblem | None
) -> Iterator[CheckResult]:
    yield Remark(file.path, f"could not be parsed as {language.name}", broken=True)
    if problem is None or _CONFLICT.search(text):
        return
    first, last, cause = problem
    # A parser stops at or after the cause, which is on a line that the change has edited.
    within = [line for line in file.added if first <= line <= last] or file.added
    line = min(within, key=lambda line: (line > last, abs(line - last)), default=None)
    yield Finding(
        "lint.syntax-error",
        "error",
        file.path,
        line,
        f"This file does not parse as {language.name}: {cause[:1].lower()}{cause[1:]}"
        f"{f' (near line {last})' if first == last != line else ''}.",
        evidence=file.added.get(line or 0, "").strip(),
        subject="syntax",
    )
