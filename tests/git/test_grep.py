import pytest

from byleave.git.repository import Repository
from byleave.git.tree import Tree

LINES = ["get", "get_user(a)", "forget", "x --max-size 1", "a.b*c", "aXbbc", "GET", "é = тест"]


@pytest.mark.parametrize(
    ("needles", "options", "lines"),
    [
        (["get", "get_u"], {}, [1]),
        (["get", "get_user"], {}, [1, 2]),
        (["get"], {"whole_words": False}, [1, 2, 3]),
        (["get"], {"ignore_case": True}, [1, 7]),
        (["--max", "--max-size", "a.b*c", "тест", "\\E("], {}, [4, 5, 8]),
        ([*(f"word{n}" for n in range(3000)), "forget"], {}, [3]),
        ([*(f"{n}" + "z" * 900 for n in range(150)), "forget"], {}, [3]),
    ],
)
def test_needles_are_plain_text_however_many_or_long(repo, needles, options, lines):
    commit = repo.commit({"a.txt": "\n".join(LINES)})
    with Repository.discover(repo.path) as repository:
        assert [one.line for one in Tree(repository, commit).grep(needles, **options)] == lines


@pytest.mark.parametrize("setting", ["LITERAL", "GLOB", "NOGLOB"])
@pytest.mark.parametrize("globs", [(), ("*.txt",)])
def test_the_users_way_of_reading_paths_hides_no_file(repo, monkeypatch, setting, globs):
    commit = repo.commit({"in/a.txt": "get\n"})
    monkeypatch.setenv(f"GIT_{setting}_PATHSPECS", "1")
    with Repository.discover(repo.path) as repository:
        found = Tree(repository, commit).grep(["get"], globs=globs)
    assert [one.path for one in found] == ["in/a.txt"]
