"""Requests as reviewers really word them, with no model."""

import pytest

from byleave.docs.drafting.drafter import for_change
from byleave.docs.drafting.requests import Request
from byleave.docs.drafting.revising import revise
from tests.support import docs_loop
from tests.support.drafting import PROJECT, RENAMED, written


@pytest.mark.parametrize(
    ("request_", "outcome", "guide", "files"),
    [
        (Request("Drop the changelog changes, these are internal"), "revised", "deliver", 1),
        (Request('replace "Call" with "Use" because it is shorter.'), "revised", "Use `post", 2),
        (Request("drop the changelog entry, we should add more"), "needs_model", "deliver", 2),
        (Request(r"s/Call/Call\/use/"), "revised", "Call/use `post", 2),
        (Request("Please remove the line about deliver."), "revised", "deliver", 1),
        (Request("remove this line", "CHANGELOG.md", (5, 5)), "revised", "deliver", 1),
        (Request("remove this line", "docs/guide.md", (5, 5)), "needs_model", "deliver", 2),
    ],
)
def test_everyday_words(changed, runtime, request_, outcome, guide, files):
    workspace = changed(PROJECT, RENAMED)
    result = revise(runtime, workspace, for_change(workspace)[0], request_, print)
    assert (result.outcome, len(result.draft.files)) == (outcome, files)
    assert guide in written(workspace, result.draft)["docs/guide.md"]


def test_a_dropped_item_takes_its_empty_heading_along(changed, runtime):
    log = "# Log\n\n## 1.0\n\n### Fixed\n\n- One\n"
    after = RENAMED | {"post/undo.py": "def recall(): ...\n"}
    workspace = changed(PROJECT | {"CHANGELOG.md": log}, after)
    request = Request("drop the bullet about `recall`")
    result = revise(runtime, workspace, for_change(workspace)[0], request, print)
    entry = "## Unreleased\n\n### Changed\n\n- Renamed `post.send()` to `post.deliver()`\n\n"
    assert written(workspace, result.draft)["CHANGELOG.md"] == log.replace("## 1", entry + "## 1")


def test_a_reason_beside_a_request_hands_nothing_over(github, repo):
    source = github.pull_of(repo, docs_loop.BEFORE, docs_loop.RENAMED)
    docs = docs_loop.DocsPull.opened_for(source)
    docs.comment('Our readers know this word better. Please replace "attempt" with "try".')
    docs_loop.watch(source)
    assert "It logs each try." in docs.text()
    assert not docs.shown["draft"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Just simply run `pip install .` on  .env.", "Just run `pip install .` on  .env."),
        ("simply run it simply.", "run it."),
        ("  - simply (simply) run", "  - () run"),
    ],
)
def test_removing_a_word_leaves_the_rest_of_its_line(changed, runtime, line, left):
    page = f"{PROJECT['docs/guide.md']}\n{line}\n"
    workspace = changed(PROJECT | {"docs/guide.md": page}, RENAMED)
    result = revise(runtime, workspace, for_change(workspace)[0], Request('remove "simply"'), print)
    assert written(workspace, result.draft)["docs/guide.md"].splitlines()[-1] == left
