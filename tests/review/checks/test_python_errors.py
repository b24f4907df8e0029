import sys

import pytest

from byleave.review.ruff import RuffCrashError, diagnose
from tests.support.cli import byleave

UNDEFINED, SYNTAX = "lint.undefined-name", "lint.syntax-error"
BROKEN = "def f(:\n    pass\n"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({}, {"a b/é.py": "a = 1\nprint(b, b)\nprint(b)\n"}, [(UNDEFINED, 2)]),
        ({"a.py": "import os\n\nos.sep\n"}, {"a.py": "\nos.sep\n"}, [(UNDEFINED, 2)]),
        ({}, {"p/__init__.py": "__all__ = ['sub']\nf'{b}'\n"}, [(UNDEFINED, 2)]),
        ({}, {"a.py": "__all__ = ['gone']\n"}, [(UNDEFINED, 1)]),
        ({}, {"a.py": BROKEN}, [(SYNTAX, 1)]),
        ({}, {"a.py": "a = (\n"}, [(SYNTAX, 1)]),
        ({}, {"tests/test_invalid.py": BROKEN}, [(SYNTAX, 1)]),
        ({}, {"shop/template/base.py": "print(b)\n"}, [(UNDEFINED, 1)]),
        ({}, {"a.py": "return 1\n"}, [(SYNTAX, 1)]),
        ({}, {"a.py": "'%s %s' % (1,)\n"}, [("lint.format-string", 1)]),
        ({"a.py": "print(b)\n"}, {"a.py": "a = 1\nprint(b)\nprint(b)\n"}, []),
        ({"a.py": "print(b)\n"}, {"a.py": "", "c.py": "a = 1\nprint(b, a)\n"}, []),
        ({"a.py": BROKEN}, {"a.py": "a = 1\n" + BROKEN}, []),
        ({}, {"a.py": "type A[T] = list[T]\nb = t'{A}'\n"}, []),
        ({}, {"a.py": "from b import *\nprint(c)\n"}, []),
        ({}, {"a.pyi": "a: B\n", "b.py": "def f(a: list['batch']): ...\n"}, []),
        ({}, {"a.py": "{% if a %}\nimport a\n{% endif %}\n", "{{name}}/a.py": BROKEN}, []),
        ({}, {"tests/data/a.py": BROKEN, "tests/bad_import.py": "print(b)\n"}, []),
        ({"b.py": "import builtins\nbuiltins.app = 1\n"}, {"a.py": "app.run()\n"}, []),
        ({"b.py": "import gettext\ngettext.install('a')\n"}, {"a.py": "_('a')\n"}, []),
        ({}, {"a.py": "globals().update(b=1)\nprint(b)\n", "b.py": "get_ipython()\n"}, []),
        ({}, {"a.py": "names = globals()\nnames['b'] = 1\nprint(b)\n"}, []),
        ({}, {"a.py": "def make():\n    exec('b = 1', globals())\nmake()\nprint(b)\n"}, []),
        ({}, {"a.py": "def b(): ...\ndef c():\n    b()\nc()\ndel b, c\n"}, []),
        ({}, {"a.py": "b = 1\ndel b\nprint(b)\n"}, [("lint.undefined-name", 3)]),
        ({}, {"test_a.py": "import pytest\nwith pytest.raises(NameError):\n    b\n"}, []),
        ({}, {"a.py": "import os\nb = 'é'\n".encode("latin-1"), "b.py": "\ufeffa = 1\r\n"}, []),
    ],
)
def test_certain_errors(findings, before, after, expected):
    assert [(one.rule, one.line) for one in findings(before, after, "lint.")] == expected


def test_a_file_that_does_not_parse_is_still_reviewed(repo):
    repo.commit({"a.py": BROKEN})
    repo.commit({"a.py": BROKEN + "eval(a)\n"})
    report = byleave("review", "--repo", repo.path, "--format", "json").json
    assert report["files"][0]["status"] == "reviewed"
    assert "does not parse" in report["files"][0]["reason"]
    assert [one["rule"] for one in report["findings"]] == ["risky.eval"]


def test_fragments_get_the_other_checks(repo, tmp_path):
    repo.commit({"b.txt": "b\n"})
    patch = tmp_path / "a.patch"
    patch.write_text("--- a/a.py\n+++ b/a.py\n@@ -9,1 +9,2 @@\n         a()\n+        eval(b)\n")
    report = byleave("review", "--repo", repo.path, "--patch", patch, "--format", "json").json
    assert [(one["rule"], one["line"]) for one in report["findings"]] == [("risky.eval", 10)]
    assert "python_errors" in [one["check"] for one in report["not_run"]]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits ruff's memory")
def test_ruff_is_stopped_before_it_takes_the_machine_s_memory():
    with pytest.raises(RuffCrashError, match="split its longest function"):
        diagnose([("a.py", "def f(a):\n" + "    a += 1\n" * 30_000)])
