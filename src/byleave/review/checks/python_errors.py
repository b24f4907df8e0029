"""Python that is certain to fail, and did not before."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from byleave.code.languages import PYTHON, language_of
from byleave.code.paths import is_example, is_fixture, is_template, is_test
from byleave.code.syntax import in_string
from byleave.code.workspace import Workspace
from byleave.core.background import in_background
from byleave.core.change import ChangedFile
from byleave.core.file_text import split_lines
from byleave.core.finding import Finding
from byleave.git.tree import Tree
from byleave.review.check import CheckResult, Failure, NotRun, Read, Remark, ReviewInput, failure
from byleave.review.ruff import (
    RULE_OF_CODE,
    SYNTAX_ERROR,
    UNDEFINED_EXPORT,
    UNDEFINED_NAME,
    Diagnostic,
    RuffCrashError,
    diagnose,
)

RULES = ("lint.syntax-error", "lint.undefined-name", "lint.format-string")
WAITS = True
_NAME = "python_errors"
# Lines that some other tool reads first: a template engine, IPython, or git in a conflict.
_NOT_PYTHON = re.compile(r"\{%|\{\{ ?[\w.]+ ?(\}\}|\|)|<%|\$\{?\w|^\s*[%!]+[a-z]|^[<=>]{7}( |$)")
_MAX_A_FILE = 50
_CONSEQUENCES = {
    "lint.syntax-error": "so Python cannot load this file",
    "lint.format-string": "so this line raises whenever it runs",
}
_FROM_THE_HOST = {
    "get_ipython", "display", "get_config", "load_subconfig", "reveal_type", "reveal_locals",
    "WindowsError", "dbutils", "snakemake", "__path__", "__IPYTHON__", "__compiled__",
}  # fmt: skip
_PYTHON_2 = {"basestring", "long", "raw_input", "unichr", "unicode", "xrange"}
_GETTEXT = {"_", "gettext", "ngettext", "pgettext", "npgettext"}
_MAKES_NAMES = re.compile(
    r"\b(?:globals|locals|vars)\(\)(?:\.update\(|\.setdefault\(|\[[^\n]{1,80}\] *=[^=])"
    r"|^exec\(|\bsetattr\(sys\.modules\[|\bglobal_enum\b|^c = get_config\(\)"
    r"|\w = globals\(\)\s*$|\bexec\([^\n]{1,200}, globals\(\)\)|Enum\._convert_?\(",
    re.MULTILINE,
)
_SETS_BUILTIN = re.compile(
    r"""\b_*builtins?_*(?:\.(\w+) *[:=]|(?:\.__dict__)?(?:\[|, *|\.setdefault\()["'](\w+)["'])"""
)


@dataclass(frozen=True)
class _Diagnosed:
    file: ChangedFile
    old: list[Diagnostic]
    new: list[Diagnostic]


def check(review: ReviewInput) -> Iterable[CheckResult]:
    """The results, for which ruff works in the background while other checks run."""
    workspace = review.workspace
    files = [file for file in review.files if file.hunks and language_of(file.path) is PYTHON]
    if all(file.kind == "deleted" for file in files):
        return []
    if workspace.change.hunks_only:
        why = "The patch does not apply, and Python's errors show only in whole files."
        return [NotRun(_NAME, why)]
    return _outcomes(workspace, in_background(lambda: [*_diagnose(workspace, files)]))


def _outcomes(
    workspace: Workspace, diagnosed: Callable[[], list[_Diagnosed | Failure]]
) -> Iterator[CheckResult]:
    yield from (one for one in diagnosed() if isinstance(one, Failure))
    results = [one for one in diagnosed() if isinstance(one, _Diagnosed)]
    # An error that the change takes out of one file and puts into another has only moved.
    moved = {one.message for r in results for one in r.old if one.location.row in r.file.removed}
    findings: list[Finding] = []
    for result in results:
        if broken := _syntax_errors(result.new):
            row = broken[0].location.row
            yield Remark(result.file.path, f"does not parse as Python at line {row}", broken=True)
        found = _findings(result, workspace.text(result.file), moved) if result.new else []
        if not is_fixture(result.file.path):
            findings += found
        elif found:
            yield Remark(result.file.path, "has errors, which a fixture may have on purpose")
    yield Read("lint", [result.file for result in results])
    names = {one.subject for one in findings if one.rule == RULE_OF_CODE[UNDEFINED_NAME]}
    injected = injected_names(names, workspace.after)
    yield from (finding for finding in findings if finding.subject not in injected)


def _diagnose(workspace: Workspace, files: list[ChangedFile]) -> Iterator[_Diagnosed | Failure]:
    """One for each file. If ruff crashes, halving finds the file that does it."""
    old = [(file.old_path, workspace.text(file, "old")) for file in files]
    new = [(file.path, workspace.text(file)) for file in files]
    try:
        found = diagnose(old + new)
    except RuffCrashError as error:
        if len(files) == 1:
            yield failure(_NAME, error, files[0].path)
            return
        yield from _diagnose(workspace, files[: len(files) // 2])
        yield from _diagnose(workspace, files[len(files) // 2 :])
    else:
        yield from map(_Diagnosed, files, found, found[len(files) :])


def _findings(result: _Diagnosed, text: str, moved: set[str]) -> list[Finding]:
    file, lines = result.file, split_lines(text)

    def line_of(diagnostic: Diagnostic) -> str:
        return lines[min(diagnostic.location.row, len(lines)) - 1]

    if broken := _syntax_errors(result.new):
        foreign = is_template(file.path) or any(map(_NOT_PYTHON.search, map(line_of, broken[:3])))
        # After the first, a parser's complaints are mostly echoes.
        errors = [] if foreign or _syntax_errors(result.old) else broken[:1]
    else:
        errors = _new_errors(result, text, moved)
    return [
        _finding(one, file.path, min(one.location.row, len(lines)), line_of(one)) for one in errors
    ]


def _new_errors(result: _Diagnosed, text: str, moved: set[str]) -> list[Diagnostic]:
    """The errors that the old side lacks: one for each message, on an added line if any."""
    file, had = result.file, {one.message for one in result.old} | moved
    unknown_before = bool(_syntax_errors(result.old))
    first: dict[str, Diagnostic] = {}
    for one in sorted(result.new, key=lambda one: one.location.row not in file.added):
        if one.message not in had and (one.location.row in file.added or not unknown_before):
            first.setdefault(one.message, one)
    open_ended = file.path.endswith(".pyi") or makes_names(text)
    # A package's `__all__` may name submodules, and a module's `__getattr__` may serve anything.
    lazy = file.path.endswith("__init__.py") or "\ndef __getattr__(" in f"\n{text}"

    def is_certain(one: Diagnostic) -> bool:
        if one.code == UNDEFINED_EXPORT:
            return not (open_ended or lazy)
        if one.code != UNDEFINED_NAME:
            return True
        if file.path.endswith("conf.py") and "`tags`" in one.message:  # Sphinx provides it.
            return False
        if _is_deliberate(one, file.path, text):
            return False
        # A quoted annotation is never evaluated, and some libraries put other things there.
        row, column = one.location.row, one.location.column - 1
        return not (open_ended or in_string(text, PYTHON, row, column))

    return [one for one in list(first.values())[:_MAX_A_FILE] if is_certain(one)]


def _is_deliberate(undefined: Diagnostic, path: str, text: str) -> bool:
    """A module may use a name as it loads and then `del` it. A test may want the NameError."""
    name, row = undefined.message.split("`")[1], undefined.location.row
    lines = split_lines(text)
    deleted = re.compile(rf"del (\w+, *)*{re.escape(name)}\b")
    if any(map(deleted.match, lines[row:])):
        return bool(re.search(rf"^(def |class )?{re.escape(name)}\b", text, re.MULTILINE))
    return is_test(path) and any("NameError" in line for line in lines[max(row - 4, 0) : row + 3])


def _finding(diagnostic: Diagnostic, path: str, number: int, line: str) -> Finding:
    rule = RULE_OF_CODE[diagnostic.code]
    quoted = re.search(r"`(\w+)`", diagnostic.message)
    name = quoted[1] if quoted and rule not in _CONSEQUENCES else ""
    if name:
        message = f"{diagnostic.message}; define or import it first."
    else:
        message = f"{diagnostic.message.rstrip('.')}, {_CONSEQUENCES.get(rule, 'so this fails')}."
    # An extract in a manual gets names from the text around it, and a template from its user.
    excerpt = name and (is_example(path) or is_template(path))
    return Finding(
        rule,
        "note" if excerpt else "error",
        path,
        number,
        message,
        evidence=line.strip(),
        subject=name,
    )


def _syntax_errors(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return [one for one in diagnostics if one.code == SYNTAX_ERROR]


def makes_names(text: str) -> bool:
    """Whether the module writes to its own namespace, so that any name may be defined."""
    return bool(_MAKES_NAMES.search(text))


def injected_names(names: set[str], tree: Tree) -> set[str]:
    """Those of the names that a host program provides, or the repository puts in `builtins`."""
    found = names & _FROM_THE_HOST
    if names == found:
        return found
    needles = ("builtin", ".install(", "version_info", "PY2")
    for match in tree.grep(needles, globs=("*.py",), whole_words=False):
        found.update("".join(name) for name in _SETS_BUILTIN.findall(match.text))
        if re.search(r"(?i:gettext|transl|lang).{0,200}\.install\(", match.text):
            found |= _GETTEXT
        if re.search(r"\bPY2\b|version_info.{0,8}[<=>] ?\(?(2|3(, ?0?)?[):]|3$)", match.text):
            found |= _PYTHON_2
    return found & names
