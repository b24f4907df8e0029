"""Which tests a change really loses, leaving out the renamed, moved, merged and parametrised."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from byleave.code.cases import Case, cases_in
from byleave.code.languages import language_of
from byleave.code.paths import MOSTLY_SOURCE, is_fixture, is_source, is_test
from byleave.code.syntax import errors_in
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.core.text import first_few, shorten
from byleave.review.check import ReviewInput

_WORD = re.compile(r"\w+")
_NAME = re.compile(r"""(?<=")[^"\n]++(?=")|(?<=')[^'\n]++(?=')|(?<=`)[^`\n]++(?=`)|\w+""")
_CALLED = re.compile(r"\b([A-Za-z_]\w*)\(")
_COMMENT = re.compile(r"^[ \t]*(?:#|//|/?\*).*", re.MULTILINE)
_SCAFFOLDING = re.compile(
    r"(?i:assert|test).*|async|await|def|func|function|const|let|var|self|t|it|expect|require"
    r"|is|Equal|toBe|toEqual|deepEqual|pytest|None|with|as|for|in|if|return"
    r"|public|void|new|fun|fn|val|do|end|this|throws|Exception|Fact|XCT\w+|EXPECT_\w+|to|eq"
)
_TEST_AFFIX = re.compile(r"^test_|[_-](test|spec)$|Tests?$")
_DEFINED = re.compile(
    r"\b(?:def|function|func|fun|fn|struct|class|const|let|var|type) +(?:\([^)\n]{0,200}\) *)?(\w+)"
    r"|^[ \t]*(?:async +|static +)*(\w+) *(?:=|\(.*\) *\{)",
    re.MULTILINE,
)
# The share of a test's words that must turn up again: in its own file, and in any other.
_NEARBY = 0.6
_ELSEWHERE = 0.8


def words(code: str) -> set[str]:
    """The names and values in the code, less those that every test has."""
    found = set(_WORD.findall(_COMMENT.sub("", code)))
    return {word for word in found if not _SCAFFOLDING.fullmatch(word)}


class EditedTests:
    """A test file, before and after. It is parsed only when an answer needs that."""

    def __init__(self, file: ChangedFile, workspace: Workspace) -> None:
        language = language_of(file.path)
        assert language
        self.file, self._workspace, self._language = file, workspace, language
        self.added = "\n".join(file.added.values())

    @cached_property
    def gone(self) -> list[Case]:
        """Those whose names the file no longer has."""
        rules, removed = self._language.rules, self.file.removed.values()
        if not any(re.search(rules.test_heading, line) for line in removed):
            return []
        gone = _surplus(self._old, self.kept, self.file.removed)
        # Where the grammar loses its way, it misses tests that are still there.
        if gone and errors_in(self._workspace.text(self.file), self._language):
            lines = "\n".join(removed)
            return [case for case in gone if case.name in lines]
        return gone

    @cached_property
    def kept(self) -> list[Case]:
        return cases_in(self._workspace.text(self.file), self._language)

    @cached_property
    def arrived(self) -> list[Case]:
        return _surplus(self.kept, self._old, self.file.added)

    @cached_property
    def written(self) -> set[str]:
        """The words of the added lines, and of the tests that they are in."""
        unchanged, added = {case.code for case in self._old}, self.file.added
        touched = (one for one in self.kept if one.code not in unchanged or _share_in(one, added))
        return (
            words("\n".join([*(one.code for one in touched), self.added])) if self.kept else set()
        )

    @cached_property
    def _old(self) -> list[Case]:
        return cases_in(self._workspace.text(self.file, "old"), self._language)


class Lost(NamedTuple):
    file: ChangedFile
    cases: list[Case]
    explanation: str
    """A sentence on the code that goes with them. Empty if none is known to."""


_LOST: WeakKeyDictionary[Workspace, list[Lost]] = WeakKeyDictionary()


def lost_tests(review: ReviewInput) -> list[Lost]:
    """The lost tests of each file. Two checks ask, and they are sought once."""
    if review.workspace not in _LOST:
        _LOST[review.workspace] = _find_lost(review)
    return _LOST[review.workspace]


def _find_lost(review: ReviewInput) -> list[Lost]:
    files = [file for file in review.files if holds_tests(file)]
    lost = list(_without_successor([EditedTests(file, review.workspace) for file in files]))
    used = set().union(*(words(case.code) for _, cases in lost for case in cases))
    gone = _names_gone(review, used, dict(lost)) if lost else set()
    modules = _deleted_modules(review) if lost else {}
    return [_explained(file, cases, gone, modules, review.workspace) for file, cases in lost]


def holds_tests(file: ChangedFile) -> bool:
    paths = (file.path, file.old_path)
    language = language_of(file.path)
    if not (file.hunks and language and language.rules.tests):
        return False
    inline = bool(language.rules.inline_tests)
    return any((inline or is_test(path)) and not is_fixture(path) for path in paths)


def _without_successor(files: list[EditedTests]) -> Iterator[tuple[ChangedFile, list[Case]]]:
    if not (losers := [one for one in files if one.gone]):
        return
    names = {_plain(case.name) for one in losers for case in one.gone}
    headed = (one for one in files if not names.isdisjoint(map(_plain, _NAME.findall(one.added))))
    arrived = {_plain(case.name) for one in headed for case in one.arrived}
    # A source file that may hold its tests does not always.
    written = set().union(*(words(o.added) for o in files if is_test(o.file.path) or o.kept))
    folders: dict[str, list[EditedTests]] = {}
    for one in files:
        folders.setdefault(posixpath.dirname(one.file.path), []).append(one)

    @cache
    def written_for(folder: str) -> set[str]:
        """Beside its own file, a test may also be merged into one that was there."""
        return written.union(*(one.written for one in folders[folder]))

    subjects = {_subject(one.file.path) for one in losers}
    gains: Counter[str] = Counter()
    for one in files:
        if one.file.kind == "added" and (subject := _subject(one.file.path)) in subjects:
            gains[subject] += len(one.arrived)
    for one in losers:
        # A file that gives way to a namesake with as many tests was ported, in whatever words.
        if one.file.kind == "deleted" and gains[_subject(one.file.path)] >= len(one.gone):
            continue
        twins = {"".join(case.code.split()) for case in one.kept}
        # Where as many tests come as go, one that calls the same code is the old one rewritten.
        successors = one.arrived if len(one.arrived) >= len(one.gone) else []
        still_called = set().union(*map(_called, successors))
        cases = [
            case
            for case in one.gone
            if _plain(case.name) not in arrived
            and "".join(case.code.split()) not in twins
            and not (one.arrived and _body_stays(case, one.file))
            and not _called(case) & still_called
            and not _turns_up(case, one.written, _NEARBY)
            and not _turns_up(case, written, _ELSEWHERE)
            and not _turns_up(case, written_for(posixpath.dirname(one.file.path)), _ELSEWHERE)
        ]
        if cases:
            yield one.file, cases


def _deleted_modules(review: ReviewInput) -> dict[str, str]:
    """By subject, the deleted source files of which no namesake is left."""
    paths = (file.path for file in reversed(review.files) if file.kind == "deleted")
    deleted = {_subject(path): path for path in paths if is_source(path)}
    for path in review.workspace.after.files if deleted else ():
        if _subject(path) in deleted and is_source(path):
            del deleted[_subject(path)]
    return deleted


def _explained(
    file: ChangedFile,
    cases: list[Case],
    gone: set[str],
    modules: dict[str, str],
    workspace: Workspace,
) -> Lost:
    """The tests that nothing explains, or else all of them with their explanation."""
    if module := modules.get(_subject(file.path)):
        return Lost(file, cases, f"It also deletes `{module}`.")
    # A name that the file's other tests go on using is not what these were about.
    gone = gone - words(workspace.text(file))
    if unexplained := [case for case in cases if not words(case.code) & gone]:
        return Lost(file, unexplained, "")
    used = sorted(gone & set().union(*(words(case.code) for case in cases)))
    names = first_few([f"`{name}`" for name in used], 3)
    return Lost(file, cases, f"It also takes {names}, which they use, out of the source.")


def _names_gone(
    review: ReviewInput, wanted: set[str], lost: dict[ChangedFile, list[Case]]
) -> set[str]:
    """Those of the words that the source loses altogether, or that it no longer defines."""
    sources = (file for file in review.files if is_source(file.old_path))
    # Rust keeps its tests in the source.
    tests = {
        (f.path, n) for f in lost for case in lost[f] for n in range(case.first, case.last + 1)
    }
    removed = "\n".join(
        text for f in sources for line, text in f.removed.items() if (f.path, line) not in tests
    )
    names = {name for name in wanted & words(removed) if len(name) > 2 and not name.isdigit()}
    found = review.workspace.after.grep(names, globs=MOSTLY_SOURCE)
    left = "\n".join(one.text for one in found if is_source(one.path))
    return (names - words(left)) | (names & _defined(removed) - _defined(left))


def _defined(code: str) -> set[str]:
    return {"".join(groups) for groups in _DEFINED.findall(code)}


def _subject(path: str) -> str:
    """What a file is about: `cart` for `cart.py`, `test_cart.py` and `Cart.spec.ts`."""
    return _plain(_TEST_AFFIX.sub("", path.rpartition("/")[2].partition(".")[0]))


def names_of(cases: Sequence[Case], limit: int) -> str:
    return first_few([f"`{shorten(case.name.replace('`', ''), 80)}`" for case in cases], limit)


def first_removed_line(case: Case, file: ChangedFile) -> int:
    span = range(case.first, case.last + 1)
    return next((line for line in span if line in file.removed), case.first)


def _surplus(cases: list[Case], others: list[Case], changed: dict[int, str]) -> list[Case]:
    """The cases whose names `others` lacks. Of two with one name, the more edited one."""
    extra = Counter(case.name for case in cases) - Counter(case.name for case in others)
    surplus = []
    for case in sorted(cases, key=lambda case: -_share_in(case, changed)):
        if extra[case.name]:
            extra[case.name] -= 1
            surplus.append(case)
    return sorted(surplus, key=lambda case: case.first)


def _share_in(case: Case, lines: dict[int, str]) -> float:
    span = range(case.first, case.last + 1)
    return sum(line in lines for line in span) / len(span)


def _body_stays(case: Case, file: ChangedFile) -> bool:
    return _share_in(case, file.removed) <= 0.5


def _turns_up(case: Case, written: set[str], share: float) -> bool:
    own = words(case.code)
    if not own:
        return bool(written)
    return all(len(part & written) >= share * len(part) for part in (own, _called(case)))


def _called(case: Case) -> set[str]:
    return words(" ".join(_CALLED.findall(case.code)))


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()
