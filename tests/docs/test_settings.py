"""The review, the check and the draft read `.byleave.toml` alike."""

import pytest

from byleave.code.paths import is_source
from byleave.core.repo_config import DocsConfig, RepoConfig
from byleave.core.settings import Settings
from byleave.docs.check import check_docs
from byleave.docs.drafting.rules import draft_by_rules
from byleave.docs.paths import is_doc_example
from byleave.review.check import ReviewInput
from byleave.review.checks import docs
from tests.support.packages import library

MODULE, PAY = "pkg/__init__.py", "def pay(): ...\n"
ADDED = {MODULE: PAY + "def refund(): ...\n"}
VARIABLE = {"pkg/_app.py": "url = os.getenv('SHOP_URL')\n"}


@pytest.mark.parametrize(
    ("rule", "paths", "after", "needed"),
    [
        ("api", [], ADDED, False),
        ("api", [], ADDED | VARIABLE, True),
        ("api", ["other/"], ADDED, True),
        ("api.removed", [], ADDED, True),
        ("docs.missing", [], ADDED | VARIABLE, False),
        ("docs.missing", [MODULE], ADDED | VARIABLE, True),
        ("docs", [], {MODULE: "def settle(): ...\n"}, False),
    ],
)
def test_a_rule_that_is_off_is_off_everywhere(changed, tmp_path, rule, paths, after, needed):
    config = f"[[rules]]\nrule = '{rule}'\nseverity = 'off'\npaths = {paths}\n"
    before = {".byleave.toml": config, "README.md": "# Shop\n\nCall `pkg.pay()`.\n"}
    workspace = changed(library(PAY) | before, after)
    check = check_docs(workspace)
    draft = draft_by_rules(workspace, check)
    files = tuple(workspace.files.values())
    found = docs.check(ReviewInput(workspace, files, Settings(home=tmp_path)))
    heard = [one for one in found if not workspace.config.is_off(one.rule, one.path)]
    assert [check.needs_docs, bool(draft.files or draft.left), bool(heard)] == [needed] * 3


@pytest.mark.parametrize(
    ("path", "pages", "example"),
    [
        ("docs/snippets/pay.py", (), True),
        ("docs/src/shop/docs/pay.py", (), True),
        ("src/shop/docs/conf.py", (), True),
        ("src/shop/docs/examples/pay.py", (), True),
        ("src/shop/docs/triggers/pay.py", (), False),
        ("shop/docs/pay.go", (), True),
        ("shop/docs/pay.go", ("/docs/",), False),
        ("docs/pay.go", ("/docs/*.md",), True),
        ("examples/pay.go", ("/docs/",), True),
    ],
)
def test_a_folder_called_docs_may_hold_source(path, pages, example):
    assert is_doc_example(path, RepoConfig(docs=DocsConfig(paths=pages))) == example
    assert pages or is_source(path) != example
