import pytest

from byleave.code.request import ChangeRequest, resolve_change
from byleave.code.workspace import Workspace
from byleave.review.analysis import analyze
from tests.support.packages import library


def test_one_warning_names_the_symbol_its_parameters_and_the_callers(findings):
    before = library("def f(\n    a,\n    b=1,\n    c=2,\n): ...\n")
    before["examples/use.py"] = "import pkg\npkg.f(0, c=1)\npkg.f(0, b=1)\n"
    (finding,) = findings(before, library("def f(\n    a,\n    b=5,\n): ...\n"), "api.")
    assert (finding.rule, finding.severity, finding.subject) == ("api.changed", "warning", "pkg.f")
    assert finding.message == (
        "`pkg.f` changed the default of `b` from `1` to `5`; lost the parameter `c`. "
        "This affects 1 use left here: examples/use.py:2. "
        "Keep the old form working for users, or announce the break."
    )


@pytest.mark.parametrize(
    ("old", "new", "anchor"),
    [
        ("X = 1\ndef f(): ...\n", "X = 1\n", ("pkg/__init__.py", "old", 2)),
        ("def f(\n    a,\n): ...", "def f(\n    a,\n    b,\n): ...", ("pkg/__init__.py", "new", 3)),
        (
            {"__init__.py": "import os\nfrom ._a import f\n", "_a.py": "def f(): ..."},
            {"__init__.py": "import os\n"},
            ("pkg/__init__.py", "old", 2),
        ),
        (
            "@dataclass\nclass C:\n    a: int\n    b: int\n",
            "@dataclass\nclass C:\n    a: int\n",
            ("pkg/__init__.py", "old", 4),
        ),
        ({"a.py": "X = 1\n"}, {"a.py": None, "b.py": "X = 1\n"}, ("pkg/b.py", "new", None)),
    ],
)
def test_the_finding_is_on_a_line_of_the_diff(findings, old, new, anchor):
    (finding,) = findings(library(old), library(new), "api.")
    assert (finding.path, finding.side, finding.line) == anchor


def test_removing_a_deprecated_name_is_still_a_warning(findings):
    (finding,) = findings(library("@deprecated('')\ndef f(): ..."), library(""), "api.")
    assert finding.severity == "warning"
    assert finding.message.startswith("`pkg.f` was removed. It was already deprecated.")


def test_an_ignored_file_is_not_reported(findings):
    before = library("def f(): ...") | {".byleave.toml": 'ignore = ["pkg/**"]'}
    assert findings(before, library(""), "api.") == []


def test_a_patch_known_only_by_its_hunks_is_not_compared(repo, tmp_path, settings):
    repo.commit(library("X = 1\n"))
    patch = b"--- a/pkg/a.py\n+++ b/pkg/a.py\n@@ -5,2 +5,1 @@\n-def f(): ...\n Y = 2\n"
    change = resolve_change(ChangeRequest(repo.path, patch=patch), tmp_path / "snapshot")
    with Workspace(change) as workspace:
        assert "api" in [one.check for one in analyze(workspace, settings).not_run]
