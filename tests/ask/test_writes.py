"""From a request, through its decision, to the report."""

import pytest

from byleave.ask.threads import show_thread
from byleave.inbox.gate import gate_of
from byleave.runs.history import show_run
from byleave.server import proposal_views
from byleave.store.tables.runs import checkpoint_writes, checkpoints
from tests.support.asking import calls, says, to
from tests.support.cli import byleave
from tests.support.drafting import MENDED, PROJECT, RENAMED
from tests.support.trackers import stored

pytestmark = pytest.mark.slow


def test_a_vague_update_is_completed_edited_and_approved(each_database, chat, runtime):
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


def test_a_denial_and_a_near_name_write_nothing(chat):
    asked = chat("delete old.yaml")
    assert "Did you mean configs/old.yaml?" in asked.answer
    assert [choice.reply for choice in asked.choices] == ["configs/old.yaml"]
    assert "Say `approve` or `deny`;" in chat("yes").answer
    assert "was denied" in chat("no").answer
    assert (chat.repo.path / "configs/old.yaml").exists()


def test_a_thread_keeps_an_offer_apart_and_calls_a_deletion_one(chat, runtime):
    asked = chat("delete configs/old.yaml")
    done = chat("approve")
    assert f"Deleted: {chat.repo.path / 'configs/old.yaml'}" in done.answer
    first, last = show_thread(runtime, asked.thread).turns
    assert "retries: 3" in first.offer.text
    assert "retries: 3" not in first.remarks
    assert (last.offer, last.remarks) == (None, done.answer)


def test_an_edit_of_a_file(chat):
    chat('replace "3" with "5" in configs/old.yaml')
    chat("approve")
    assert (chat.repo.path / "configs/old.yaml").read_text() == "retries: 5\n"


@pytest.mark.parametrize(("verb", "report"), [("approve", "Done."), ("reject", "was denied")])
@pytest.mark.parametrize("checkpoint", ["kept", "lost", "no model"])
def test_a_decision_in_the_inbox_ends_the_run(chat, play, runtime, verb, report, checkpoint):
    if checkpoint != "no model":
        comment = calls("propose_bug_update", key="BUG-7", comment="seen again")
        play(to("bug_analyst", write=True), comment, says("Proposed."))
    asked = chat("comment on BUG-7: seen again")
    with runtime.database.write() as connection:
        for table in (checkpoints, checkpoint_writes) if checkpoint == "lost" else ():
            assert connection.execute(table.delete()).rowcount
    assert byleave("inbox", verb, asked.proposal).code == 0
    assert show_run(runtime, asked.run).state == "done"
    assert report in show_thread(runtime, asked.thread).turns[-1].answer
    said = [event.new for event in stored(runtime, "BUG-7").history]
    assert said == ["seen again"] * (verb == "approve")


def test_an_approved_docs_draft_mends_the_page(chat):
    chat.repo.commit(PROJECT)
    chat.repo.write(RENAMED)
    page = chat.repo.path / "docs/guide.md"
    asked = chat("draft the docs")
    assert (asked.status, "+Call `post.deliver" in asked.answer) == ("awaiting_approval", True)
    assert page.read_text() != MENDED
    assert (chat("approve").status, page.read_text()) == ("answered", MENDED)


def test_the_next_answer_reports_a_decision_from_the_inbox(chat):
    asked = chat("set BUG-7 to critical")
    byleave("inbox", "approve", asked.proposal)
    assert f"Done. Proposal {asked.proposal}" in chat("how many bugs are there?").answer
    assert "Proposal" not in chat("how many bugs are there?").answer


@pytest.mark.parametrize("aside", ["help", "thanks"])
def test_an_aside_is_not_the_answer_to_a_question(chat, aside):
    assert chat("update BUG-7").status == "needs_input"
    assert chat(aside).status == "answered"
    assert chat("priority to high").status == "awaiting_approval"


@pytest.mark.parametrize(
    ("messages", "is_grouped"),
    [
        ("close BUG-7, fixed in PR 1", True),
        ("comment on BUG-7: see PR 1.", True),
        ("who wrote PR 1? > set BUG-7 to high", True),
        ("who wrote PR 1? > update BUG-7 > priority to high", True),
        ("who wrote PR 1? > how many bugs are open? > set BUG-7 to high", False),
        ("close BUG-7 for https://github.com/other/place/pull/1", False),
    ],
)
def test_an_update_is_listed_with_its_pull_request(github, chat, runtime, messages, is_grouped):
    pull = github.host(chat.repo).open_pull({"a.txt": "a\n"})
    chat.repo.git("remote", "add", "origin", pull.url.rpartition("/pull/")[0])
    *_, asked = map(chat, messages.split(" > "))
    (listed,) = proposal_views.inbox_before(runtime, ["pending"], 10, None, mine=False)
    assert (listed.id, listed.group == pull.url) == (asked.proposal, is_grouped)


def test_a_second_change_is_not_part_of_the_first_value(chat, runtime):
    asked = chat("bump BUG-7 to high and assign to kim")
    assert "ask for the next" in asked.answer
    chat("approve")
    assert stored(runtime, "BUG-7").priority == "High"


def test_a_name_inside_another_word_is_no_near_match(chat):
    chat.repo.commit({"folders/bold.txt": "a\n"})
    assert "Did you mean configs/old.yaml?" in chat("delete etc/old.ini").answer
    assert "I found no file like" in chat("delete etc/older.ini").answer
