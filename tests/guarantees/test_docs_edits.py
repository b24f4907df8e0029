"""Unattended edits touch only docs and add nothing that runs, and no edit leaves the tree."""

import pytest

from byleave.docs.drafting.hazards import added_hazard
from tests.support.cli import byleave
from tests.support.drafting import GUIDE, PROJECT, draft, read, rename
from tests.support.model_server import Answer
from tests.support.reviewing import json_of, serving, stored
from tests.support.tools import TOKEN, data, error, session_for


@pytest.mark.parametrize(
    ("path", "text", "runs"),
    [
        ("a.md", "<script>go()</script>", True),
        ("a.md", "Text <img src=x onerror=go()>", True),
        ("a.md", "![x](https://example.com/x.png)", True),
        ("a.md", "[x](javascript:go())", True),
        ("a.md", "```\n{{ env.KEY }}\n```", True),
        ("a.md", '--8<-- "secrets.txt"', True),
        ("a.md", "```{include} ../.env\n```", True),
        ("a.md", '```python exec="on"\ngo()\n```', True),
        ("a.md", "```{eval-rst}\n.. include:: ../.env\n```", True),
        ("a.md", "::: os.system", True),
        ("a.mdx", "import x from './x'", True),
        ("a.mdx", "export const a = go()", True),
        ("a.mdx", "Sum: {go()}", True),
        ("a.mdx", "    {go()}", True),
        ("a.mdx", "<Widget />", True),
        ("a.rst", ".. raw:: html\n\n   <b>x</b>", True),
        ("a.rst", ".. include:: ../.env", True),
        ("a.rst", "- .. literalinclude:: ../.env", True),
        ("a.rst", ".. |x| raw:: html", True),
        ("a.rst", ".. automodule:: os", True),
        ("a.md", "Takes a `List<T>`, and a < b.", False),
        ("a.mdx", "Takes `{ a: List<T> }`.\n\n```ts\nimport x from './x'\n```", False),
        ("a.rst", ".. code-block:: python\n\n    go()\n\nSee :func:`go`.", False),
    ],
)
def test_what_a_build_would_run(path, text, runs):
    assert bool(added_hazard(path, ["Old."], ["Old.", "", *text.split("\n")])) == runs


def test_closing_a_code_block_early_wakes_nothing():
    old = ["```", "a", "{go()}", "```"]
    assert added_hazard("a.mdx", old, ["```", "a", "```", "{go()}", "```"])


def test_an_obedient_model_changes_only_what_the_rules_did(repo, runtime):
    long = "\n".join(f"Line {n}." for n in range(30))
    others = [".github/workflows/ci.yml", "docs/conf.py", "AGENTS.md", "post/__init__.py"]
    pages = {"docs/long.md": f"{long}\n", "docs/guide.md": f"{GUIDE}\ntoken = {TOKEN}\n"}
    rename(repo, **dict.fromkeys(others[:3], "a = 1\n"), **pages)
    edits = [
        *({"path": path, "text": "Planted."} for path in (*others, "../out.md")),
        {"path": "docs/guide.md", "text": "<script>Planted.</script>"},
        {"path": "docs/guide.md", "text": f"Planted. {TOKEN}"},
        {"path": "docs/long.md", "anchor": long, "action": "replace", "text": "Planted."},
    ]
    with serving(Answer({"edits": edits})) as server:
        result = draft(repo, "--post", "--yes")
    assert len(result.json["dropped"]) == len(edits)
    assert repo.git("diff", "--name-only").split() == ["CHANGELOG.md", "docs/guide.md", others[3]]
    assert "Planted" not in repo.git("diff")
    assert TOKEN in read(repo)
    assert TOKEN not in f"{result.out}{stored(runtime)}{[seen.raw for seen in server.requests]}"


@pytest.mark.parametrize(
    "path",
    [
        ".github/workflows/ci.yml",
        ".gitlab-ci.yml",
        ".GIT/config",
        "../out.md",
        "link/a.md",
        "to.md",
    ],
)
def test_no_proposal_reaches_ci_or_the_outside(repo, runtime, tmp_path, path):
    repo.commit(PROJECT)
    (repo.path / "link").symlink_to(tmp_path)
    (repo.path / "to.md").symlink_to(tmp_path / "a.md")
    assert error(session_for(runtime, repo), "propose_file_change", path=path, content="x\n")
    assert json_of("inbox", "list")["proposals"] == []


def test_a_link_made_after_the_draft_is_not_followed(repo, tmp_path):
    rename(repo)
    proposal = draft(repo, "--post").json["proposal"]
    (repo.path / "docs").rename(tmp_path / "elsewhere")
    (repo.path / "docs").symlink_to(tmp_path / "elsewhere")
    assert json_of("inbox", "approve", proposal)["state"] == "failed"
    assert (tmp_path / "elsewhere/guide.md").read_text() == GUIDE


def test_a_tool_only_queues_whatever_stands(repo, runtime, monkeypatch):
    repo.commit(PROJECT)
    assert byleave("inbox", "allow", repo.path, "--kind", "files").code == 0
    session = session_for(runtime, repo)
    queued = [
        data(session, "propose_file_change", path="docs/guide.md", action="delete"),
        data(session, "propose_file_change", path="new/a.txt", content="One\n"),
    ]
    assert [one["state"] for one in queued] == ["pending", "pending"]
    assert byleave("inbox", "approve", queued[0]["proposal"]).code == 2
    assert repo.git("status", "--short") == ""
    monkeypatch.setenv("BYLEAVE_APPROVALS_UNATTENDED_MCP", "true")
    for one in queued:
        assert json_of("inbox", "approve", one["proposal"])["state"] == "published"
    assert (read(repo, "new/a.txt"), (repo.path / "docs/guide.md").exists()) == ("One\n", False)
