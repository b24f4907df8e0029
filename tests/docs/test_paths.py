import pytest

from byleave.core.errors import InputError
from byleave.core.repo_config import RepoConfig, parse_repo_config
from byleave.docs.paths import is_doc_path, kind_of


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("README.md", "readme"),
        ("packages/core/readme.md", "readme"),
        ("docs/api.rst", "reference"),
        ("docs/reference/client.mdx", "reference"),
        ("docs/tests/running.md", "guide"),
        ("docs/adr/0001-queue.md", "adr"),
        ("CHANGES", "changelog"),
        ("lib/ChangeLog", "changelog"),
        ("docs/news.txt", "changelog"),
        ("news/12.bugfix.txt", "changelog"),
        (".changeset/brave-cats.md", "changelog"),
        ("changelog.d/12.feature.rst", "changelog"),
    ],
)
def test_docs_and_their_kinds(path, kind):
    assert is_doc_path(path, RepoConfig())
    assert kind_of(path) == kind


@pytest.mark.parametrize(
    "path",
    [
        "LICENSE.md",
        "tests/data/README.md",
        "node_modules/a/README.md",
        "src/prompts/a.md",
        "scripts/changelog",
        "bin/release-notes",
        "src/news/requirements.txt",
        "src/changes/CMakeLists.txt",
    ],
)
def test_other_pages_are_not_docs(path):
    assert not is_doc_path(path, RepoConfig())


@pytest.mark.parametrize(
    "path",
    [
        *(".github/workflows/docs.yml", ".github/workflows/a.md", "docs/conf.py", "mkdocs.yml"),
        *("AGENTS.md", "docs/CLAUDE.md", "skills/a/SKILL.md", ".cursor/rules/a.md"),
        *(".byleave/policies/a.md", ".changeset/config.json", "../README.md", "/README.md"),
    ],
)
def test_no_setting_makes_these_docs(path):
    assert not is_doc_path(path, parse_repo_config(b'[docs]\npaths = ["**"]', "config"))


def test_configured_paths_replace_the_usual_ones():
    config = parse_repo_config(b'[docs]\npaths = ["book/"]\nexclude = ["book/old/"]', "config")
    paths = ["book/a.md", "book/old/a.md", "docs/a.md", "CHANGELOG.md"]
    assert [path for path in paths if is_doc_path(path, config)] == ["book/a.md", "CHANGELOG.md"]


def test_a_misspelt_setting_is_refused():
    with pytest.raises(InputError, match="changelog"):
        parse_repo_config(b'[docs]\nchangelog = "sometimes"', "config")
