import json

import pytest

from tests.support.cli import byleave
from tests.support.secrets import github_token

pytestmark = pytest.mark.slow

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 10\n"
GO = "package a\n\nfunc f() {\n}\n"
CHANGES = {
    "python": ({"a.py": "_A = 1\n", "notes.md": "Hello\n", "a.yaml": "a: 1\n"}, "approve", ""),
    "go": ({"a.go": GO + "func g() {}\n"}, "approve", ""),
    "unknown language": ({"a.py": "_A = 1\n", "b.cob": "MOVE A TO B.\n"}, "comment", "b.cob"),
    "beyond the grammar": ({"a.js": "a |> b(%);\n"}, "comment", "could not be parsed"),
    "broken C": ({"a.c": "int f(void) { return 1 +; a b c }\n"}, "comment", "not be parsed"),
    "a broken fixture": ({"web/fixtures/a.js": "function f( {\n"}, "comment", "not be parsed"),
    "a build script": ({"CMakeLists.txt": "project(a)\n"}, "comment", "CMakeLists.txt"),
    "only a binary": ({"a.png": bytes(100)}, "comment", "1 file that byleave skips"),
    "only a pointer": ({"b.py": POINTER}, "comment", "1 file that byleave skips"),
    "hidden by NULs": ({"a.py": "_A = 1\n", "b.js": "/*" + "\0" * 9 + "*/f()"}, "comment", "b.js"),
    "new and minified": ({"a.py": "_A = 1\n", "a.min.js": "f();" * 900}, "comment", "a.min.js"),
}


@pytest.fixture
def review(repo):
    def run(files, *flags):
        repo.commit({"a.go": GO, "a.json": '{"a": 1}\n'})
        repo.commit(files)
        return byleave("review", "HEAD", "--repo", repo.path, *flags).out

    return run


@pytest.mark.parametrize("name", CHANGES)
def test_only_what_was_read_is_approved(review, name):
    files, verdict, gap = CHANGES[name]
    report = json.loads(review(files, "--format", "json"))
    assert (report["verdict"], report["complete"], report["findings"]) == (verdict, True, [])
    assert gap in report["not_checked"]
    assert "logic" in report["not_checked"]


def test_each_file_says_what_read_it(review):
    files = {"a.py": "_A = 1\n", "b.cob": "MOVE A TO B.\n", "c.min.js": "eval(x)\n"}
    python, cobol, script = json.loads(review(files, "--format", "json"))["files"]
    assert {"secret", "risky", "lint"} <= set(python["checks"])
    assert (cobol["checks"], "risky" in script["checks"]) == (["secret"], True)


@pytest.mark.parametrize("output", ["text", "markdown", "github"])
def test_checks_alone_never_say_approve(review, output):
    text = review({"a.py": "_A = 1\n"}, "--format", output)
    assert "The checks found nothing; logic was not reviewed." in text
    assert "Not checked: logic" in text
    assert "approve" not in text


def test_a_commit_or_a_range_names_the_change(repo):
    for name in "abc":
        repo.commit({f"{name}.txt": "Hello\n"})

    def paths(change):
        result = byleave("review", change, "--repo", repo.path, "--format", "json")
        return [file["path"] for file in json.loads(result.out)["files"]]

    assert (paths("HEAD~1"), paths("HEAD~2..HEAD")) == (["b.txt"], ["b.txt", "c.txt"])
    assert byleave("docs", "check", "HEAD~2..", "--repo", repo.path).code == 0
    assert "--staged" in byleave("review", "HEAD", "--staged", "--repo", repo.path).err


def test_errors_that_a_fixture_is_excused_are_told_of(review):
    (file,) = json.loads(review({"fixtures/a.py": "print(b)\n"}, "--format", "json"))["files"]
    assert "has errors" in file["reason"]


@pytest.mark.parametrize("padding", range(0, 30, 7))
def test_a_secret_that_a_message_cuts_short_is_masked(review, padding):
    token = github_token()
    query = f"""f"SELECT a FROM t WHERE b = {{e{"n" * padding}('{token}')}}\""""
    said = review({"q.py": f"db.execute({query})\n"}, "--format", "json")
    assert "risky.sql" in said
    assert token[:8] not in said
