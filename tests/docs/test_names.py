import pytest

from byleave.docs.check import check_docs
from byleave.docs.names import settings_in
from tests.support.packages import library


def flags(*names):
    return "".join(f'parser.add_argument("--{name}")\n' for name in names)


def test_a_hidden_flag_hides_no_other():
    hidden = 'parser.add_argument("--old",\n    help=argparse.SUPPRESS)\n'
    found = settings_in("app.py", flags("alpha", "beta") + hidden + flags("gamma"))
    assert [one.spelling for one in found] == ["--alpha", "--beta", "--gamma"]


@pytest.mark.parametrize("others", [3, 500])
def test_a_removed_flag_is_found_after_any_number_of_other_names(changed, others):
    noise = "".join(f'log("step_{number}")\n' for number in range(others))
    before = {"app.py": noise + flags("dry-run"), "README.md": "# App\n\nUse `--dry-run`.\n"}
    check = check_docs(changed(before, {"app.py": "run()\n"}))
    assert [(one.path, one.symbol) for one in check.stale] == [("README.md", "--dry-run")]


def test_names_that_were_not_compared_are_owned_up_to(changed):
    before = {"app.py": flags(*(f"flag-{number}" for number in range(300))), "README.md": "# App\n"}
    assert (
        "were not compared" in check_docs(changed(before, {"app.py": "run()\n"})).unparsed["app.py"]
    )


def test_a_name_that_two_files_lose_counts_once(changed):
    twice, others = flags(*(f"a-{n}" for n in range(35))), flags(*(f"b-{n}" for n in range(35)))
    before = {"a.py": twice, "b.py": twice, "c.py": others, "README.md": "Use `--b-34`.\n"}
    check = check_docs(changed(before, dict.fromkeys(("a.py", "b.py", "c.py"), "run()\n")))
    assert [one.symbol for one in check.stale] == ["--b-34"]


@pytest.mark.parametrize("classes", [3, 30])
def test_among_namesakes_each_line_is_stale_for_its_own_class(changed, classes):
    def source(parameter):
        body = (f"class C{n}:\n    def run(self, {parameter}): ...\n" for n in range(classes))
        return "".join(body) + "def other(size): ...\n"

    page = "Call `C1.run(size)`.\n\n```python\nx = C2()\nx.run(size=1)\ny.run(size=1)\n```\n"
    before = library(source("size")) | {"README.md": page}
    check = check_docs(changed(before, {"pkg/__init__.py": source("count")}))
    found = [(one.line, one.symbol) for one in check.stale]
    assert found == [(1, "pkg.C1.run(size)"), (5, "pkg.C2.run(size)")]
