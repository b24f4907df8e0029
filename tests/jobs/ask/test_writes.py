"""A write waits for a person, and only for a person."""

import pytest

from byleave.core.errors import NotFoundError
from byleave.jobs.ask.deciding import read_decision
from byleave.jobs.ask.threads import list_threads, show_thread
from byleave.jobs.inbox import gate_of
from byleave.jobs.runs.history import show_run
from byleave.store.tables.runs import checkpoint_writes, checkpoints
from tests.support.cli import byleave
from tests.support.trackers import bugs, stored


@pytest.mark.parametrize(
    ("message", "verb"),
    [
        *[(said, "approve") for said in ("approve", "Yes, approve it.", "yes", "так", "одобряю")],
        *[(said, "deny") for said in ("deny", "no", "reject: not now", "cancel")],
        ("edit 2: New text", "edit"),
        ("drop 2", "drop"),
        *[(said, None) for said in ("approve?", "don't approve", "should I approve it", "ok")],
        *[(said, None) for said in ("yes, but make it high", "approve if the tests pass")],
    ],
)
def test_only_an_explicit_decision_is_one(message, verb):
    assert getattr(read_decision(message), "verb", None) == verb


def test_a_vague_update_is_completed_edited_and_approved(chat, runtime):
    assert chat("update BUG-7").status == "needs_input"
    asked = chat("priority to critical")
    assert (asked.status, "  | Critical" in asked.answer) == ("awaiting_approval", True)
    assert gate_of(runtime).find(asked.proposal).origin == "chat"
    assert "  | High" in chat("edit: High").answer
    assert "no item 5" in chat("drop 5").answer
    assert (stored(runtime, "BUG-7").priority, show_run(runtime, asked.run).state) == (
        "Low",
        "waiting",
    )
    assert chat("approve").answer.startswith("Done.")
    assert (stored(runtime, "BUG-7").priority, show_run(runtime, asked.run).state) == (
        "High",
        "done",
    )
    assert "nothing was decided" in chat("approve").answer


def test_a_yes_counts_only_straight_after_the_proposal(chat):
    file = chat.repo.path / "configs/old.yaml"
    assert "-retries: 3" in chat("delete configs/old.yaml").answer
    chat("how many bugs are there?")
    assert (chat("yes").status, file.exists()) == ("needs_input", True)
    assert (chat("approve").status, file.exists()) == ("answered", False)


def test_a_denial_and_a_near_name_write_nothing(chat):
    assert "Did you mean configs/old.yaml?" in chat("delete old.yaml").answer
    assert chat("yes").status == "awaiting_approval"
    assert "was denied" in chat("no").answer
    assert (chat.repo.path / "configs/old.yaml").exists()


def test_an_edit_of_a_file(chat):
    chat('replace "3" with "5" in configs/old.yaml')
    chat("approve")
    assert (chat.repo.path / "configs/old.yaml").read_text() == "retries: 5\n"


def test_what_changed_since_is_not_overwritten(chat, runtime):
    chat("delete configs/old.yaml")
    chat.repo.write({"configs/old.yaml": "retries: 4\n"})
    assert (chat("approve").status, (chat.repo.path / "configs/old.yaml").exists()) == (
        "incomplete",
        True,
    )
    chat("set BUG-7 to critical")
    bugs("edit", "BUG-7", "--priority", "High")
    assert (chat("approve").status, stored(runtime, "BUG-7").priority) == ("incomplete", "High")


def test_a_decision_covers_only_what_was_shown(chat, runtime):
    asked = chat("set BUG-7 to critical")
    byleave("inbox", "edit", asked.proposal, "--text", "1=High")
    again = chat("approve")
    assert (again.status, stored(runtime, "BUG-7").priority) == ("awaiting_approval", "Low")
    assert "  | High" in again.answer


@pytest.mark.parametrize(("verb", "report"), [("approve", "Done."), ("reject", "was denied")])
@pytest.mark.parametrize("checkpoint", ["kept", "lost"])
def test_a_decision_in_the_inbox_ends_the_run(chat, runtime, verb, report, checkpoint):
    asked = chat("comment on BUG-7: seen again")
    with runtime.database.write() as connection:
        for table in (checkpoints, checkpoint_writes) if checkpoint == "lost" else ():
            assert connection.execute(table.delete()).rowcount
    assert byleave("inbox", verb, asked.proposal).code == 0
    assert show_run(runtime, asked.run).state == "done"
    assert report in show_thread(runtime, asked.thread).turns[-1].answer
    said = [event.new for event in stored(runtime, "BUG-7").history]
    assert said == ["seen again"] * (verb == "approve")


def test_a_viewer_reaches_no_write(chat, runtime):
    for question in (
        "delete configs/old.yaml",
        "close BUG-7",
        "post a review on PR 1",
        "draft the docs",
    ):
        assert chat(question, role="viewer").status == "refused"
    assert gate_of(runtime).listed() == []
    chat("close BUG-7")
    assert "viewer" in chat("approve", role="viewer").answer
    assert stored(runtime, "BUG-7").open


def test_a_thread_is_its_users_alone(chat, runtime):
    chat("how many bugs are there?")
    for other in ({"actor": "someone"}, {"org": "other"}):
        with pytest.raises(NotFoundError):
            chat("list them", **other)
    assert [one.title for one in list_threads(runtime, 5)] == ["how many bugs are there?"]


def test_private_tracker_text_reaches_no_public_target(github, chat):
    pull = github.host(chat.repo, private=False).open_pull({"a.py": "eval(input())\n"})
    chat.repo.git("remote", "add", "origin", pull.url.rpartition("/pull/")[0])
    chat("show BUG-3")
    for question in ("post a review on PR 1", 'create notes.md with "x"'):
        answer = chat(question)
        assert (answer.status, "private tracker" in answer.answer) == ("refused", True)
    chat.thread = None
    assert chat("post a review on PR 1").status == "awaiting_approval"
