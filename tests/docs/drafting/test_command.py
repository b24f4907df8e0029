import io
import json
import threading

import pytest

from byleave.docs.drafting.drafter import for_change
from byleave.docs.drafting.requests import Request
from byleave.docs.drafting.revising import revise
from tests.support.cli import byleave
from tests.support.drafting import GUIDE, MENDED, PROJECT, RENAMED, draft, read, rename, written
from tests.support.model_server import Answer, in_turn
from tests.support.reviewing import in_background, json_of, serving

pytestmark = pytest.mark.slow


def says(text, path="docs/guide.md", anchor="## Sending"):
    edit = {"path": path, "anchor": anchor, "action": "after", "text": text, "reason": "Why"}
    return Answer({"edits": [edit]})


def test_without_post_it_only_prints_a_patch_that_applies(repo):
    rename(repo)
    result = byleave("docs", "draft", "--repo", repo.path)
    assert (result.code, read(repo), json_of("inbox", "list")["proposals"]) == (0, GUIDE, [])
    repo.git("apply", stdin=result.out.encode())
    assert read(repo) == MENDED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_approved_draft_is_applied_and_a_second_run_adds_nothing(repo, encoding):
    rename(repo, **{"docs/guide.md": GUIDE.replace("\n", "\r\n").encode(encoding)})
    proposal = draft(repo, "--post").json["proposal"]
    assert draft(repo, "--post").json["proposal"] == proposal
    assert json_of("inbox", "approve", proposal)["state"] == "published"
    saved = (repo.path / "docs/guide.md").read_bytes()
    assert saved == MENDED.replace("\n", "\r\n").encode(encoding)
    again = draft(repo, "--post").json
    assert (again["patch"], again["proposal"]) == ("", None)


def test_a_second_run_for_the_same_commits_proposes_nothing(repo):
    base, _ = repo.commit(PROJECT), repo.commit(RENAMED)
    assert draft(repo, "--base", base, "--post", "--yes").json["posting"]["state"] == "published"
    assert draft(repo, "--base", base, "--post", "--yes").json["proposal"] is None


def test_the_outbox_gets_the_patch(repo, tmp_path):
    rename(repo)
    assert draft(repo, "--outbox", tmp_path / "out.json", "--yes").code == 0
    writes = json.loads((tmp_path / "out.json").read_text())["writes"]
    assert "+Call `post.deliver(text)`" in writes[1]["payload"]["patch"]
    assert read(repo) == GUIDE


def test_a_doc_that_moved_is_redrafted(repo):
    rename(repo)
    first = draft(repo, "--post").json["proposal"]
    repo.write({"docs/guide.md": "A new opening.\n\n" + GUIDE})
    assert json_of("inbox", "approve", first)["state"] == "superseded"
    assert read(repo) == "A new opening.\n\n" + GUIDE
    (second,) = json_of("inbox", "list")["proposals"]
    json_of("inbox", "approve", second["id"])
    assert read(repo) == "A new opening.\n\n" + MENDED


def test_items_are_dropped_and_reworded(repo):
    rename(repo)
    proposal = draft(repo, "--post").json["proposal"]
    byleave("inbox", "edit", proposal, "--drop", 1, "--text", "2=Mine.")
    byleave("inbox", "approve", proposal)
    assert "\nMine.\n" in read(repo)
    assert read(repo, "CHANGELOG.md") == PROJECT["CHANGELOG.md"]


@pytest.mark.parametrize(
    ("request_", "outcome", "guide", "files"),
    [
        (Request('Please replace "to send" with "to post".'), "revised", "to post", 2),
        (Request("Замените «Call» на «Use»"), "revised", "Use `post", 2),
        (Request("drop the changelog entry"), "revised", "deliver", 1),
        (Request("Please don't touch the changelog"), "revised", "deliver", 1),
        (Request("remove `CHANGELOG.md`"), "revised", "deliver", 1),
        (Request("don't change `Call`"), "needs_model", "Call", 2),
        (Request("typo: Call -> Use"), "revised", "Use `post", 2),
        (Request("s/Call/Try/ and drop CHANGELOG.md"), "revised", "Try", 1),
        (Request("```suggestion\nMine.\n```", "docs/guide.md", (5, 5)), "revised", "\nMine.\n", 2),
        (Request('replace "absent" with "b"'), "refused", "deliver", 2),
        (Request('replace "Call" with "<b>Call</b>"'), "refused", "\nCall", 2),
        (Request("remove the jargon"), "needs_model", "deliver", 2),
        (Request('replace "Call" with "Use" and add an example'), "needs_model", "Call", 2),
    ],
)
def test_requests_by_rules(changed, runtime, request_, outcome, guide, files):
    workspace = changed(PROJECT, RENAMED)
    result = revise(runtime, workspace, for_change(workspace)[0], request_, print)
    assert (result.outcome, len(result.draft.files)) == (outcome, files)
    assert guide in written(workspace, result.draft)["docs/guide.md"]


def test_the_inbox_revises_in_words(repo):
    rename(repo)
    proposal = draft(repo, "--post").json["proposal"]
    refused = byleave("inbox", "edit", proposal, "--revise", "explain retries")
    assert (refused.code, "needs a model" in refused.err) == (2, True)
    with serving(says("It tries `retries` times.")) as server:
        assert byleave("inbox", "edit", proposal, "--revise", "explain retries").code == 0
    assert "explain retries" in server.requests[0].text
    byleave("inbox", "approve", proposal)
    assert "## Sending\n\nIt tries `retries` times.\n\nCall `post.deliver" in read(repo)


def test_prose_that_the_model_wrote_is_no_longer_left_to_write(repo):
    manifest = PROJECT["pyproject.toml"]
    repo.commit(PROJECT)
    extra = '[project]\noptional-dependencies = { send = ["idna"] }'
    repo.write({"pyproject.toml": manifest.replace("[project]", extra)})
    assert "likeliest place" in " ".join(draft(repo).json["left"])
    with serving(says("Sending needs the `idna` package.")):
        result = draft(repo).json
    assert ("needs the `idna` package" in result["patch"], result["left"]) == (True, [])


def test_the_model_decides_in_one_call_where_the_rules_see_nothing(repo):
    repo.commit({"README.md": GUIDE, "limits.lua": "return five()\n"})
    repo.write({"limits.lua": "return six()\n"})
    with serving(Answer({"edits": [], "remark": "No page states the limit."})) as server:
        result = draft(repo).json
    assert (len(server.requests), result["remark"]) == (1, "No page states the limit.")


def test_a_repair_sees_the_edits_that_were_accepted(repo):
    rename(repo)
    good, bad = ({"path": "docs/guide.md", "text": t} for t in ("It is quick.", "Set `attempts`."))
    with serving(in_turn(Answer({"edits": [good, bad]}), Answer({"edits": []}))) as server:
        draft(repo)
    assert "It is quick." in server.requests[1].text


def test_bootstrap_tells_how_to_run_an_application_and_not_its_internals(repo):
    code = "import os\n\ndef helper():\n    return os.getenv('SHOP_URL')\n"
    repo.write({"compose.yml": "services: {}\n", "shop/__init__.py": code})
    result = json_of("docs", "bootstrap", "--repo", repo.path)
    assert result["files"] == ["README.md", "docs/configuration.md"]
    found = [words in result["patch"] for words in ("docker compose up", "`SHOP_URL`", "helper")]
    assert found == [True, True, False]


def test_a_terminal_takes_a_request(repo, monkeypatch):
    rename(repo)
    monkeypatch.setattr(
        io, "StringIO", type("Terminal", (io.StringIO,), {"isatty": lambda _: True})
    )
    monkeypatch.setattr("sys.stdin", io.StringIO("c\ndrop the changelog entry\na\n"))
    assert byleave("docs", "draft", "--repo", repo.path, "--post").code == 0
    assert (read(repo), read(repo, "CHANGELOG.md")) == (MENDED, PROJECT["CHANGELOG.md"])


@pytest.mark.parametrize(
    ("second", "kept"), [("Set `retries`.", True), ("Set `tries_left`.", False)]
)
def test_an_untrue_edit_gets_one_repair(repo, second, kept):
    rename(repo)
    with serving(in_turn(says("Set `attempts`."), says(second))) as server:
        result = draft(repo).json
    assert len(server.requests) == 2
    assert "`attempts` does not exist" in server.requests[1].text
    assert (second in result["patch"], len(result["dropped"])) == (kept, 1 - kept)


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({".byleave.toml": '[docs]\nlanguage = "Russian"\n'}, "this language: Russian"),
        (
            {"docs/guide.md": "# Руководство\n\nЧтобы отправить, вызовите `post.send()`.\n"},
            "Cyrillic",
        ),
    ],
)
def test_prose_in_russian(repo, files, told):
    rename(repo, **files)
    text = "Параметр `retries` задаёт, сколько раз повторять отправку письма."
    english = "The parameter says how many times a letter is sent."
    with serving(in_turn(says(english, anchor=""), says(text, anchor=""))) as server:
        patch = draft(repo).json["patch"]
    assert told in server.requests[0].text
    assert (text in patch, english in patch) == (True, False)


def test_a_failing_model_leaves_the_rules_draft(repo):
    rename(repo)
    with serving(Answer(status=401)):
        result = draft(repo)
    assert (result.code, result.json["complete"]) == (3, False)
    assert "+Call `post.deliver" in result.json["patch"]


def test_a_killed_run_resumes_without_repeating_a_call(repo):
    rename(repo)
    repairing = threading.Event()

    def script(seen):
        if seen.number == 1:
            repairing.set()
            return Answer(hang_up=True, delay=1)
        return says("Set `retries`." if seen.number else "Set `attempts`.")

    with serving(script) as server:
        with in_background("docs", "draft", "--repo", repo.path):
            assert repairing.wait(60)
        (run,) = json_of("runs", "list")["runs"]
        assert "+Set `retries`." in json_of("runs", "resume", run["id"])["patch"]
    assert len(server.requests) == 3


def test_bootstrap_writes_first_pages_once(repo):
    repo.write({path: text for path, text in PROJECT.items() if not path.endswith(".md")})
    command = ("docs", "bootstrap", "--repo", repo.path, "--post", "--yes")
    assert json_of(*command)["files"] == ["README.md", "docs/reference.md"]
    assert "- `send`: Sends it.\n\n[API reference](docs/reference.md)" in read(repo, "README.md")
    assert "send(text, retries=1)" in read(repo, "docs/reference.md")
    assert json_of(*command)["proposal"] is None


def test_an_edit_that_the_repair_gave_up_is_listed_beside_one_that_it_mended(repo):
    rename(repo)
    bad = [{"path": "docs/guide.md", "text": f"Set `{word}`."} for word in ("attempts", "goes")]
    with serving(in_turn(Answer({"edits": bad}), says("Set `retries`."))):
        result = draft(repo).json
    assert "Set `retries`." in result["patch"]
    assert len(result["dropped"]) == 1
