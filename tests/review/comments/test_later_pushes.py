from dataclasses import replace

import msgspec
import pytest

from byleave.inbox import decisions
from byleave.inbox.gate import gate_of
from byleave.review.comments.news import Coverage
from byleave.store.database import Database
from tests.support.cli import byleave
from tests.support.proposals import (
    BEFORE,
    CODE,
    approve,
    counts,
    current,
    edit,
    finding,
    items,
    post,
    propose,
)

pytestmark = pytest.mark.slow

SHIFTED = "# One.\n# Two.\n" + CODE
MENDED = CODE.replace("eval(text)", "int(text)")
DIVISION = finding(5, "model.bug", message="This divides by zero when the list is empty.")


@pytest.fixture
def pull(github, repo):
    return github.pull_of(repo, BEFORE, {"app.py": CODE})


@pytest.fixture
def stateless(runtime, tmp_path):
    """Gives a runtime with an empty database each time, as a CI job has."""
    databases = []

    def fresh():
        settings = msgspec.structs.replace(runtime.settings, home=tmp_path / str(len(databases)))
        databases.append(Database(settings))
        return replace(runtime, settings=settings, database=databases[-1])

    yield fresh
    for database in databases:
        database.close()


def test_the_same_review_twice_is_one_proposal(pull, runtime):
    first = propose(runtime, pull, [finding(3), DIVISION])
    edited = edit(runtime, first, texts={1: "My words."}, verdict="comment")
    assert propose(runtime, pull, [finding(3)]) == edited
    assert len(gate_of(runtime).listed()) == 1


def test_a_push_supersedes_and_the_persons_work_carries_over(pull, runtime):
    first = propose(runtime, pull, [finding(3), finding(4, "risky.shell"), DIVISION])
    edit(runtime, first, texts={1: "My words."}, drop={2: "intended"}, verdict="approve")
    pull.push({"app.py": SHIFTED})
    second = propose(runtime, pull, [finding(5), finding(6, "risky.shell")])
    assert current(runtime, first).state == "superseded"
    assert [(one.label, one.state, one.reason) for one in items(runtime, second)] == [
        ("app.py:5", "edited", None),
        ("app.py:6", "dropped", "intended"),
        ("app.py:7", "kept", None),
    ]
    approve(runtime, second)
    assert "My words." in pull.line_comments()[0].body
    assert [review.verdict for review in pull.reviews()] == ["comment"]
    pull.push({"app.py": CODE})
    assert propose(runtime, pull, [finding(3), finding(4, "risky.shell")]) is None


def test_a_pending_review_whose_findings_were_mended_is_withdrawn(pull, runtime):
    first = propose(runtime, pull, [finding(3)])
    pull.push({"app.py": MENDED})
    assert (propose(runtime, pull, []), current(runtime, first).state) == (None, "superseded")


def test_a_rejected_reviews_findings_stay_dropped(pull, runtime):
    first = propose(runtime, pull, [finding(3), DIVISION])
    decisions.reject(gate_of(runtime), first, attended=True)
    pull.push({"app.py": SHIFTED})
    again = [finding(5), finding(7, "model.logic", message="Empty input crashes it.")]
    assert propose(runtime, pull, again) is None
    new = propose(runtime, pull, [*again, finding(6, "risky.shell")])
    assert [one.rule for one in items(runtime, new)] == ["risky.shell"]


@pytest.mark.parametrize(
    ("files", "again"),
    [
        ({"app.py": SHIFTED}, finding(7, "model.bug", message="Quite other words.")),
        ({"app.py": SHIFTED}, finding(7, "model.security", "error", evidence="/ count")),
        ({"app.py": SHIFTED}, finding(6, "model.logic", end_line=7)),
        ({"app.py": SHIFTED}, replace(DIVISION, line=6)),
        ({"app.py": None, "moved.py": CODE}, replace(DIVISION, path="moved.py")),
        ({"app.py": None, "moved.py": CODE}, finding(3, path="moved.py")),
    ],
)
def test_nothing_is_posted_twice_even_with_no_database(pull, stateless, files, again):
    post(stateless(), pull, [DIVISION if again.family == "model" else finding(3)])
    pull.push(files)
    assert propose(stateless(), pull, [again]) is None


def test_a_like_finding_above_gets_the_comment_and_the_old_one_does_not(pull, stateless):
    post(stateless(), pull, [finding(3)])
    pull.push({"app.py": "first = eval(text)\n# One.\n" + CODE})
    post(stateless(), pull, [finding(1), finding(5)])
    assert [comment.line for comment in pull.line_comments()] == [3, 1]
    assert propose(stateless(), pull, [finding(1), finding(5)]) is None


def test_dropping_one_secret_does_not_hide_the_next(pull, runtime):
    first = propose(runtime, pull, [finding(3, "secret.token", subject="app.py")])
    approve(runtime, edit(runtime, first, drop={1: "a sample"}))
    pull.push({"app.py": MENDED})
    assert propose(runtime, pull, [finding(4, "secret.token", subject="app.py")]).writes


def test_a_fix_is_marked_in_the_one_summary_and_so_is_its_undoing(forge, repo, stateless):
    pull = forge.pull_of(repo, BEFORE, {"app.py": CODE})
    post(stateless(), pull, [finding(3), DIVISION], budget=1)
    pull.push({"app.py": MENDED})
    post(stateless(), pull, [])
    still, _, fixed = pull.comments()[0].body.partition("### Fixed")
    assert ("risky.eval" in fixed, DIVISION.message in still) == (True, True)
    assert propose(stateless(), pull, []) is None
    pull.push({"app.py": CODE})
    post(stateless(), pull, [finding(3)])
    assert ("### Fixed" in pull.comments()[0].body, counts(pull)) == (
        False,
        (forge.reviews(1), 1, 1),
    )


@pytest.mark.parametrize(
    "how",
    [
        {"complete": False},
        {"coverage": None},
        {"coverage": Coverage(families_not_run=frozenset({"risky"}))},
        {"coverage": Coverage(skipped_paths=frozenset({"app.py"}))},
        "muted",
    ],
)
def test_a_review_that_could_not_see_marks_nothing_as_fixed(pull, runtime, how):
    post(runtime, pull, [finding(3)])
    pull.push({"app.py": MENDED})
    if how == "muted":
        byleave("mute", "risky", "--all")
    assert propose(runtime, pull, [], **({} if how == "muted" else how)) is None


def test_a_models_finding_is_fixed_only_when_its_code_is_gone(pull, runtime):
    post(runtime, pull, [DIVISION])
    pull.push({"app.py": SHIFTED})
    assert propose(runtime, pull, []) is None
    pull.push({"app.py": CODE.replace("/ count", "/ max(count, 1)")})
    assert propose(runtime, pull, []).title == "1 fixed"


def test_a_flood_of_findings_fits_and_is_not_said_again(github, repo, runtime):
    code = "".join(f"value_{n} = eval(text_{n})\n" for n in range(1500))
    pull = github.pull_of(repo, BEFORE, {"app.py": code})
    found = [finding(n, message=f"Число {n} <b>@all</b> " * 9) for n in range(1, 1501)]
    post(runtime, pull, found)
    summary = pull.comments()[0].body
    assert (len(summary.encode()) < 65_536, "more did not fit" in summary) == (True, True)
    assert propose(runtime, pull, found) is None


def test_an_outside_models_findings_never_join_our_own_proposal(pull, runtime):
    outside = propose(runtime, pull, [DIVISION], origin="mcp", coverage=None)
    own = propose(runtime, pull, [finding(3)])
    assert [one.rule for one in items(runtime, own)] == ["risky.eval"]
    approve(runtime, own)
    approve(runtime, current(runtime, outside))
    assert counts(pull) == (2, 2, 1)


def test_a_formatter_and_a_comment_undo_no_decision(pull, runtime):
    first = propose(runtime, pull, [finding(3), finding(4, "risky.shell"), DIVISION])
    edit(runtime, first, texts={1: "My words."}, drop={2: "intended"})
    wrapped = CODE.replace("(", "(\n    ").replace(")", ",\n)")
    pull.push({"app.py": wrapped})
    second = propose(runtime, pull, [finding(3), finding(6, "risky.shell")])
    assert [one.state for one in items(runtime, second)] == ["edited", "dropped", "kept"]
    approve(runtime, second)
    pull.push({"app.py": CODE.replace("\n", "  # trusted\n")})
    assert propose(runtime, pull, [finding(3), finding(4, "risky.shell")]) is None


@pytest.mark.parametrize(
    ("rule", "linter"),
    [
        ("lint.ruff.S307", "ruff"),
        ("risky.unpinned-uses", "zizmor"),
        ("secret.scanner", "kingfisher"),
    ],
)
def test_another_programs_finding_is_fixed_only_if_that_program_ran(pull, runtime, rule, linter):
    post(runtime, pull, [finding(3, rule)])
    pull.push({"app.py": MENDED})
    assert propose(runtime, pull, [], coverage=Coverage(linters=("other",))) is None
    assert propose(runtime, pull, [], coverage=Coverage(linters=(linter,))).title == "1 fixed"
