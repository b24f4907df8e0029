import pytest

from byleave.store.tables.runs import checkpoint_writes, checkpoints
from tests.support.cli import byleave
from tests.support.docs_loop import (
    BEFORE,
    LINE,
    README,
    RENAMED,
    DocsPull,
    approve,
    code,
    pending,
    stats,
    watch,
)
from tests.support.model_server import Answer, ScriptedModel

pytestmark = pytest.mark.slow


@pytest.fixture
def source(forge, repo):
    return forge.pull_of(repo, BEFORE, RENAMED)


def loop_runs():
    runs = byleave("runs", "list", "--format", "json").json["runs"]
    return [run["state"] for run in runs if run["kind"] == "docs-loop"]


def test_from_opening_through_comments_to_the_merge(forge, source, runtime):
    (rehearsed,) = watch(source, "--dry-run")
    assert [request["method"] for request in rehearsed["requests"]] == ["PUSH", "POST"]
    assert (pending(), loop_runs()) == ([], [])
    watch(source)
    assert (watch(source), forge.writes, loop_runs()) == ([], [], ["waiting"])
    waiting = byleave("inbox", "show", pending()[0]["id"], "--format", "json").json
    assert "standing approval" in waiting["notes"][0]
    opened = approve("pull_open")
    assert "standing approval" not in " ".join(opened["notes"])
    docs = DocsPull(source, opened["receipts"][-1]["url"])
    assert docs.shown["base"]["ref"] == source.branch
    assert docs.text() + "\n" == README.replace("send_message", "post_message")

    docs.comment("This is wrong.")
    docs.comment("Почему это изменилось?", forge.maintainer)
    thanks = docs.comment("Thanks!")
    head = docs.head
    watch(source)
    objection, question = (one.body for one in docs.answers())
    assert "only a suggestion and these forms" in objection
    assert "такие формы" in question
    assert (docs.sync(), docs.reactions(thanks)) == (head, ["+1"])

    with runtime.database.write() as connection:
        connection.execute(checkpoints.delete())
        connection.execute(checkpoint_writes.delete())
    suggestion = "```suggestion\nCall `parcel.post_message`.\nIt is quick.\n```"
    docs.review("See below", [("README.md", LINE, suggestion)])
    docs.comment('Thanks, but please replace "logs" with "records".')
    watch(source)
    assert "`parcel.post_message`.\nIt is quick.\n\nIt retries" in docs.text()
    assert "It records each" in docs.text()
    confirmed = [one for one in docs.answers() if "Done." in one.body]
    assert sorted(one.path or "" for one in confirmed) == ["", "README.md"]
    writes = len(forge.writes)
    assert (watch(source), len(forge.writes), pending()) == ([], writes, [])
    assert [one["on"] for one in stats()["waiting"]] == ["review"]

    docs.merge()
    watch(source)
    found = stats()
    assert (found["merge_rate"], found["revisions_before_merge"], found["waiting"]) == (1, 2, [])
    assert (watch(source), loop_runs()) == ([], ["done"])


def test_a_review_is_one_revision_and_an_unclear_comment_gets_the_forms_once(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    docs = DocsPull.opened_for(source)
    docs.review("LGTM", [("README.md", LINE, "Thanks")])
    docs.comment("hmm")
    docs.comment("well")
    docs.review(
        "See below", [("README.md", LINE, "s/Call/Use/"), ("README.md", LINE + 2, "s/three/3/")]
    )
    watch(source, "--revisions", 1)
    assert all(words in docs.text() for words in ("Use `parcel", "3 times"))
    assert ["these forms" in one.body for one in docs.answers()] == [True, False, False]
    assert sum(request.path.endswith("/reactions") for request in github.writes) == 2


def test_the_limit_and_a_close(forge, source, monkeypatch):
    docs = DocsPull.opened_for(source)
    docs.comment('replace "deliver a" with "post a"')
    docs.comment('replace "post a" with "mail a"')
    by_flag = forge.kind == "github"
    monkeypatch.setenv("BYLEAVE_DOCS_REVISIONS", "9" if by_flag else "1")
    watch(source, *["--revisions", 1] * by_flag)
    assert "post a message" in docs.text()
    assert docs.shown["draft"]
    assert [label["name"] for label in docs.shown["labels"]] == ["needs-human-edit"]
    assert "limit of revisions" in docs.answers()[-1].body
    assert [one["on"] for one in stats()["waiting"]] == ["human_edit"]
    docs.close()
    watch(source)
    assert (stats()["closed"], stats()["merge_rate"]) == (1, 0)


def test_pushes_then_a_squash_of_the_source(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    docs = DocsPull.opened_for(source)
    docs.comment('replace "deliver a" with "post a"')
    watch(source)
    source.push(code("post_message", "halt_queue"))
    watch(source)
    assert all(words in docs.text() for words in ("post a message", "post_message", "halt_queue"))
    assert "`stop_queue` is now `halt_queue`" in docs.shown["body"]

    theirs = docs.push({"README.md": docs.text().replace("never blocks", "does not block") + "\n"})
    source.push(code("mail_message", "halt_queue") | {"notes.txt": "Later\n"})
    source.merge("squash")
    watch(source)
    source.delete_branch()
    watch(source)
    assert (docs.shown["state"], docs.shown["base"]["ref"]) == ("open", "main")
    assert docs.changed_paths("main") == ["README.md"]
    assert theirs in docs.repo.git("rev-list", docs.head)
    assert "does not block" in docs.text()
    assert ("mail_message" in docs.shown["body"], "post_message" in docs.shown["body"]) == (1, 0)
    assert 'parcel.mail_message("hi")` to post a message' in docs.text()


def test_the_source_branch_goes_before_byleave_looks(forge, source):
    docs = DocsPull.opened_for(source)
    source.merge("squash")
    source.delete_branch()
    watch(source)
    if docs.shown["state"] == "closed":
        docs = DocsPull(source, approve("pull_open")["receipts"][-1]["url"])
        watch(source)
    assert (docs.shown["state"], docs.shown["base"]["ref"]) == ("open", "main")
    assert docs.changed_paths("main") == ["README.md"]
    assert docs.repo.git("rev-parse", f"{docs.head}^") == docs.repo.git("rev-parse", "main")
    assert stats()["closed"] == 0


def test_no_model_and_a_closed_source(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    docs = DocsPull.opened_for(source)
    docs.comment("Будь ласка, додай приклад")
    watch(source)
    assert "мовної моделі" in docs.answers()[0].body
    assert not docs.shown["draft"]
    source.close()
    watch(source)
    assert docs.shown["state"] == "open"
    approve("pull_close")
    watch(source)
    assert (docs.shown["state"], stats()["closed"], loop_runs()) == ("closed", 1, ["done"])


def test_a_model_carries_out_what_rules_cannot(github, repo, monkeypatch):
    source = github.pull_of(repo, BEFORE, RENAMED)
    docs = DocsPull.opened_for(source)
    docs.comment("Please mention that it is safe to call twice")
    edit = {"path": "README.md", "anchor": "It logs each attempt.", "text": "Call it twice safely."}
    with ScriptedModel(lambda seen: Answer({"edits": [edit]})) as server:
        for name, value in server.env("openai").items():
            monkeypatch.setenv(name, value)
        watch(source)
    assert "Call it twice safely." in docs.text()
    assert "Done." in docs.answers()[0].body


def test_a_model_answers_a_question_in_inert_words(github, repo, monkeypatch):
    source = github.pull_of(repo, BEFORE, RENAMED)
    docs = DocsPull.opened_for(source)
    docs.comment("Does the old name still work?")
    head, said = docs.head, {"edits": [], "remark": "No, it is gone. @all"}
    with ScriptedModel(lambda seen: Answer(said)) as server:
        for name, value in server.env("openai").items():
            monkeypatch.setenv(name, value)
        watch(source)
    assert "Does the old name still work?" in server.requests[0].text
    assert ("No, it is gone. `@all`" in docs.answers()[0].body, docs.sync()) == (True, head)


def test_dropping_a_part_and_then_the_rest(github, repo):
    log = "# Changelog\n\n## Unreleased\n\n## 1.0\n\n- First release.\n"
    before = BEFORE | {"CHANGELOG.md": log, ".byleave.toml": '[docs]\nchangelog = "always"\n'}
    before["pyproject.toml"] += "[build-system]\n"  # An application's functions are no news.
    source = github.pull_of(repo, before, RENAMED)
    docs = DocsPull.opened_for(source)
    assert docs.changed_paths(source.branch) == ["CHANGELOG.md", "README.md"]
    docs.comment("Убери changelog, пожалуйста")
    watch(source)
    assert docs.changed_paths(source.branch) == ["README.md"]
    assert "CHANGELOG.md" not in docs.shown["body"]
    source.push(code("post_message") | {"README.md": README + "\nBye.\n"})
    watch(source)
    assert (docs.changed_paths(source.branch), docs.text()[-4:]) == (["README.md"], "Bye.")
    docs.comment("drop the rename")
    watch(source)
    assert [one["kind"] for one in pending()] == ["pull_close"]


def test_another_state_folder_finds_the_pull_request(github, repo, tmp_path, monkeypatch):
    source = github.pull_of(repo, BEFORE, RENAMED)
    docs = DocsPull.opened_for(source)
    docs.comment("Why?")
    watch(source)
    monkeypatch.setenv("BYLEAVE_HOME", str(tmp_path / "elsewhere"))
    assert [event["what"] for event in watch(source)] == ["found its docs pull request"]
    assert (pending(), len(docs.answers())) == ([], 1)


def test_a_fork_waits_and_a_quiet_change_opens_nothing(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    hosted = source.hosted
    hosted.open_pull({"tests/test_it.py": "def test_it():\n    assert True\n"})
    github.server.repos[f"{github.maintainer}/{hosted.name}"].pulls[source.number].fork = "guest"
    assert [event["what"] for event in watch(source)] == ["no docs are needed"]
    assert [one["on"] for one in stats()["waiting"]] == ["source"]
    source.merge("squash")
    watch(source)
    assert DocsPull(source, approve("pull_open")["receipts"][-1]["url"]).changed_paths("main") == [
        "README.md"
    ]


def test_a_moved_doc_is_redrafted_and_a_rejection_holds(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    watch(source)
    (first,) = pending()
    source.push({"README.md": f"Read this first.\n\n{README}"})
    byleave("inbox", "approve", first["id"])
    assert github.writes == []
    watch(source)
    (second,) = pending()
    assert second["id"] != first["id"]
    byleave("inbox", "reject", second["id"])
    source.push(code("post_message", "halt_queue"))
    watch(source)
    assert (pending(), stats()["declined"]) == ([], 1)


def test_a_request_in_the_inbox_revises_the_opening(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    watch(source)
    asked = byleave("inbox", "edit", pending()[0]["id"], "--revise", "s/deliver a/post a/")
    assert asked.code == 0, asked.err
    docs = DocsPull(source, approve("pull_open")["receipts"][-1]["url"])
    assert "post a message" in docs.text()


def test_an_unreachable_forge_is_incomplete(github, repo):
    source = github.pull_of(repo, BEFORE, RENAMED)
    github.on_fetch(before=500)
    assert [bool(event["error"]) for event in watch(source, code=3)] == [True]
    watch(source)
    assert len(pending()) == 1
    github.proxy.stop()
    assert "could not be reached" in watch(source, code=3)[0]["error"]
