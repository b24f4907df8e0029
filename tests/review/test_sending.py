import json

import pytest

from byleave.inbox import actions
from byleave.inbox.gate import gate_of
from byleave.review.analysis import analyze
from byleave.review.comments.propose import propose_review
from byleave.review.comments.render import FALLBACK
from byleave.review.proposing import review_of
from byleave.review.report import build_report
from tests.support.cli import byleave
from tests.support.fake_github.routing import invalid
from tests.support.forge_proxy import Reply
from tests.support.proposals import (
    BEFORE,
    CODE,
    approve,
    counts,
    current,
    edit,
    finding,
    post,
    propose,
)

pytestmark = pytest.mark.slow

TWO = [finding(3, severity="error", suggestion="first = int(text)"), finding(4, "risky.shell")]


@pytest.fixture
def pull(forge, repo):
    return forge.pull_of(repo, BEFORE, {"app.py": CODE})


def test_one_review_and_one_summary_go_out_as_they_were_shown(forge, pull, runtime):
    proposal = propose(runtime, pull, [*TWO, finding(None, "size.large", "note", path="")])
    requests = byleave("inbox", "approve", proposal.id, "--dry-run", "--format", "json").json
    assert (forge.writes, current(runtime, proposal).state) == ([], "pending")
    assert approve(runtime, proposal).state == "published"
    assert [write.json for write in forge.writes] == [one["body"] for one in requests["requests"]]
    assert [review.verdict for review in pull.reviews()] == ["request_changes"] * forge.reviews(1)
    first, second = sorted(pull.line_comments(), key=lambda comment: comment.line)
    assert (first.line, second.line) == (3, 4)
    fence = "suggestion:-0+0" if forge.kind == "gitlab" else "suggestion"
    assert f"```{fence}\nfirst = int(text)\n```" in first.body
    assert "size.large" in pull.comments()[0].body
    assert propose(runtime, pull, TWO) is None


@pytest.mark.parametrize("forge", ["github", "gitea"], indirect=True)
def test_fifty_comments_take_two_writes(forge, repo, runtime):
    code = "".join(f"value_{n} = eval(text_{n})\n" for n in range(50))
    pull = forge.pull_of(repo, BEFORE, {"app.py": code})
    post(runtime, pull, [finding(line) for line in range(1, 51)], budget=50)
    assert (len(forge.writes), counts(pull)) == (2, (1, 50, 1))


def test_what_cannot_be_anchored_or_is_over_budget_goes_in_the_summary(forge, repo, runtime):
    old = [f"line_{n} = {n}\n" for n in range(1, 41)]
    new = ["changed = 1\n", *old[1:]]
    pull = forge.pull_of(repo, {"app.py": "".join(old)}, {"app.py": "".join(new)})
    found = [
        finding(1, "risky.removed", side="old"),
        finding(2, "risky.context", side="old"),
        finding(3, "risky.long", end_line=30, suggestion="short = 1"),
        finding(1, "lint.note", "note"),
        finding(30, "risky.far"),
        finding(999, "risky.past"),
        finding(1, "risky.elsewhere", path="other.py"),
    ]
    post(runtime, pull, found, budget=3)
    inline = pull.line_comments()
    assert sorted((one.line, one.side) for one in inline) == [(1, "old"), (2, "new"), (3, "new")]
    assert not any("```suggestion" in one.body for one in inline)
    listed = pull.comments()[0].body.partition("### Findings")[2]
    assert all(f in listed for f in ("lint.note", "risky.far", "risky.past", "risky.elsewhere"))


@pytest.mark.parametrize(
    ("author", "severity", "chosen", "sent"),
    [
        ("contributor", "note", None, "comment"),
        ("contributor", "note", "approve", "approve"),
        ("maintainer", "error", None, "comment"),
        ("maintainer", "note", "approve", "comment"),
    ],
)
def test_the_verdict_on_the_forge(forge, repo, runtime, author, severity, chosen, sent):
    pull = forge.pull_of(repo, BEFORE, {"app.py": CODE}, author=author)
    proposal = propose(runtime, pull, [finding(3, severity=severity)])
    assert approve(runtime, edit(runtime, proposal, verdict=chosen)).state == "published"
    assert [review.verdict for review in pull.reviews()] == [sent] * (
        sent == "approve" or forge.reviews(1)
    )


@pytest.mark.parametrize("event", ["close", "merge", "push"])
def test_a_pull_request_that_closed_or_moved_is_not_written_to(forge, pull, runtime, event):
    proposal = propose(runtime, pull, TWO)
    getattr(pull, event)(*[{"new.txt": "new\n"}] * (event == "push"))
    result = byleave("inbox", "approve", proposal.id)
    assert (result.code, current(runtime, proposal).state, forge.writes) == (3, "superseded", [])


@pytest.mark.parametrize("forge", ["github", "gitea"], indirect=True)
def test_the_token_owners_own_draft_review_is_left_alone(forge, pull, runtime):
    pull.review("Draft", [("app.py", 5, "My private thought")], forge.maintainer, draft=True)
    failed = approve(runtime, propose(runtime, pull, TWO))
    assert (failed.state, "unfinished review" in failed.reason, forge.writes) == (
        "failed",
        True,
        [],
    )


def test_a_strangers_copy_of_a_marker_counts_for_nothing(forge, pull, runtime):
    proposal = propose(runtime, pull, TWO)
    *parts, summary = (write.payload for write in proposal.writes)
    pull.comment(summary["body"])
    lines = [(c["path"], c["line"], c["body"]) for part in parts for c in part["comments"]]
    pull.review(parts[0]["body"], lines)
    assert propose(runtime, pull, TWO).id == proposal.id
    assert approve(runtime, proposal).state == "published"
    assert counts(pull) == (1 + forge.reviews(1), 4, 2)


def test_a_review_made_with_no_token_is_sent_once_there_is_one(forge, repo, request):
    pull = forge.pull_of(repo, BEFORE, {"app.py": CODE}, private=False)
    forge.use_token(None)
    proposal = propose(request.getfixturevalue("runtime"), pull, TWO)
    refused = byleave("inbox", "approve", proposal.id)
    assert (refused.code, "_TOKEN" in refused.out) == (3, True)
    forge.use_token(forge.token)
    assert (byleave("inbox", "retry", proposal.id).code, counts(pull)) == (
        0,
        (forge.reviews(1), 2, 1),
    )


def test_an_outbox_takes_a_local_change(changed, runtime, tmp_path):

    workspace, file = changed(BEFORE, {"app.py": CODE}), tmp_path / "out" / "review.json"
    report = build_report(workspace.change, analyze(workspace, runtime.settings))
    given = gate_of(runtime), review_of(report, workspace), workspace
    proposal = propose_review(*given, origin="cli", run=report.run, outbox=file)
    assert actions.send_if_allowed(runtime, proposal, print).state == "pending"
    assert not file.exists()
    assert actions.send_if_allowed(runtime, proposal, print, yes=True).state == "published"
    review, summary = json.loads(file.read_text("utf-8"))["writes"]
    assert {comment["path"] for comment in review["payload"]["comments"]} == {"app.py"}
    assert "1 of 1 changed files" in summary["payload"]["body"]
    assert propose_review(*given, origin="cli", run=report.run, outbox=file) is None


def test_a_deletion_a_long_message_and_a_lasting_block_are_put_plainly(github, repo, runtime):
    pull = github.pull_of(repo, BEFORE, {"app.py": CODE})
    message = "This runs whatever text the caller hands to it, " + "and much else " * 10
    post(runtime, pull, [finding(3, severity="error", message=message, suggestion="")])
    assert "delete these lines.\n\n```suggestion\n```" in pull.line_comments()[0].body
    assert "stands until" not in pull.comments()[0].body
    pull.push({"app.py": CODE.replace("eval", "int")})
    post(runtime, pull, [])
    assert all(words in pull.comments()[0].body for words in ("hands to it…", "stands until"))


def test_the_review_itself_says_when_lines_are_to_be_deleted(repo):
    repo.commit(BEFORE)
    repo.write({"app.py": "import os\nbreakpoint()\n"})
    for form in ("text", "markdown"):
        assert "delete these lines" in byleave("review", "--repo", repo.path, "--format", form).out


def test_a_pull_request_that_closes_during_a_rate_limit_is_not_written_to(github, repo, runtime):
    pull = github.pull_of(repo, BEFORE, {"app.py": CODE})
    proposal = propose(runtime, pull, TWO)
    github.on_write(before=lambda: pull.close() or Reply(429, headers={"retry-after": "0"}))
    assert ("was closed" in approve(runtime, proposal).reason, github.writes) == (True, [])


@pytest.mark.parametrize("forge", ["gitea"], indirect=True)
@pytest.mark.parametrize("named", [False, True])
def test_a_token_that_may_not_read_its_user(forge, pull, request, named):
    forge.use_token(forge.server.repository_tokens[forge.maintainer])
    if named:
        forge.set("login", forge.maintainer)
    runtime = request.getfixturevalue("runtime")
    post(runtime, pull, TWO)
    assert (propose(runtime, pull, TWO), counts(pull)) == (None, (1, 2, 1))
    assert any("user" in one.path for one in forge.requests) != named


def test_findings_whose_lines_are_refused_move_into_the_summary(github, repo, runtime, monkeypatch):
    def refuse(*_):
        raise invalid("The diff is too large")

    monkeypatch.setattr("tests.support.fake_github.reviews.check_anchor", refuse)
    pull = github.pull_of(repo, BEFORE, {"app.py": CODE})
    proposal = propose(runtime, pull, TWO)
    shown = byleave("inbox", "show", proposal.id).out
    assert "if the forge refuses a line comment" in shown
    sent = approve(runtime, proposal)
    assert (sent.state, [one.warning for one in sent.receipts]) == ("published", [None, None])
    assert (counts(pull), pull.reviews()[0].verdict) == ((1, 0, 1), "request_changes")
    summary = pull.comments()[0].body
    assert summary == proposal.writes[1].payload[FALLBACK]
    assert all(one.rule in summary for one in TWO)
    assert propose(runtime, pull, TWO) is None
