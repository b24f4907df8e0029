import os
import re
import subprocess
import sys
import threading
from dataclasses import replace
from itertools import pairwise

import pytest

from byleave.code.request import ChangeRequest, resolve_change
from byleave.core.settings import load_settings
from byleave.review.run import ReviewOptions, Unwatched, review_change
from tests.support.cli import byleave
from tests.support.model_server import Answer, in_turn
from tests.support.reviewing import (
    AFTER,
    BEFORE,
    CLAIM,
    CLEAN,
    SMALL_CONTEXT,
    edit,
    json_of,
    modules,
    reviewed,
    serving,
)

pytestmark = pytest.mark.slow

FOUND = Answer({"findings": [CLAIM, {**CLAIM, "path": "ghost.py"}]}, usage=(700, 90))
TOO_LONG = Answer("This model's maximum context length is 4096 tokens.", status=400)
READ = Answer(tool_calls=[("read_file", {"path": "caller.py"})])


def added_lines(requests):
    return {line for seen in requests for line in re.findall(r"^\d+ \+(.*)", seen.text, re.M)}


def all_lines(files):
    return {line for text in files.values() for line in text.splitlines()}


@pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])
def test_a_small_change_costs_one_call(repo, provider):
    edit(repo)
    result, requests = reviewed(repo, FOUND, provider)
    report = result.json
    assert (result.code, len(requests), report["verdict"]) == (0, 1, "request_changes")
    (finding,) = (one for one in report["findings"] if one["rule"].startswith("model."))
    assert (finding["rule"], finding["line"]) == ("model.edge-case", 8)
    assert finding["suggestion"] == CLAIM["suggestion"]
    assert report["dropped"] == {"file_not_in_diff": 1}
    assert report["model"] == f"{provider}:scripted"
    assert (report["usage"]["input_tokens"], report["usage"]["output_tokens"]) == (700, 90)


def test_a_portion_comes_with_its_function_the_policy_and_the_checks_findings(repo):
    before = {
        "REVIEW.md": "# Numbers\nNever divide by a count.\n",
        ".byleave.toml": 'language="uk"',
    }
    edit(repo, before, {"stats.py": AFTER + "    print(missing_name)\n"})
    _, (seen,) = reviewed(repo, CLEAN)
    assert "1 ~def mean(values):" in seen.text
    assert re.search(r"REVIEW\.md:1.*\nNever divide by a count", seen.text)
    assert re.search(r"stats\.py:9 .*missing_name", seen.text)
    assert "in this language: uk" in seen.text
    assert {"read_file", "search_code", "find_references", "get_history"} < set(seen.tools)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama"])
def test_a_model_that_keeps_calling_tools_is_made_to_answer(repo, provider):
    edit(repo, {"caller.py": "print(mean([]))\n"})
    result, requests = reviewed(repo, lambda seen: READ if seen.tools else FOUND, provider)
    assert (result.code, len(requests)) == (0, 3)  # The second, same call ends the rounds.
    assert "print(mean([]))" in requests[1].tool_results[0]
    assert "print(mean([]))" in requests[-1].text
    steps = json_of("runs", "show", result.json["run"])["steps"]
    assert [(step["agent"], step["tool"]) for step in steps].count(("reviewer", "read_file")) == 2


def reading(seen):
    return Answer(tool_calls=[("read_file", {"path": "stats.py", "offset": seen.number})])


def test_the_budget_bounds_the_rounds_and_each_prompt_starts_like_the_last(repo):
    edit(repo)
    result, requests = reviewed(repo, lambda s: reading(s) if s.tools else FOUND, limits_steps=50)
    assert result.json["complete"]
    assert 10 < len(requests) < 25
    for earlier, later in pairwise(requests):
        assert later.body["tools"] == earlier.body["tools"]
        assert later.body["messages"][: len(earlier.messages)] == earlier.body["messages"]


def test_surplus_calls_are_answered_as_not_run(repo):
    edit(repo)
    many = Answer(tool_calls=[("read_file", {"path": "stats.py", "offset": n}) for n in range(11)])
    _, (_, last) = reviewed(repo, in_turn(many, CLEAN), "anthropic")
    assert [text.startswith("Not run") for text in last.tool_results] == [False] * 8 + [True] * 3


def test_a_model_that_is_cut_off_while_thinking_gets_more_room(repo):
    edit(repo)

    def script(seen):
        enough = seen.body["options"]["num_predict"] > 12_000
        return FOUND if enough else Answer(thinking="Hm.", cut_off=True)

    result, requests = reviewed(repo, script, "ollama")
    assert (result.json["verdict"], len(requests)) == ("request_changes", 2)
    assert requests[0].messages == requests[1].messages


def test_a_context_that_proves_small_ends_the_rounds_and_not_the_review(repo):
    edit(repo)
    result, _ = reviewed(
        repo, lambda s: TOO_LONG if len(s.tool_results) > 1 else reading(s) if s.tools else FOUND
    )
    assert (result.json["complete"], result.json["verdict"]) == (True, "request_changes")


@pytest.mark.parametrize(
    ("settings", "said"), [({}, "refused tools"), (SMALL_CONTEXT, "context is too small")]
)
def test_a_review_without_tools_says_so(repo, settings, said):
    edit(repo)
    refusal = Answer("tools are not supported", status=400)
    result, _ = reviewed(repo, lambda seen: refusal if "tools" in seen.body else CLEAN, **settings)
    assert any(said in one["reason"] for one in result.json["not_run"])


def test_a_small_context_gets_every_line_in_requests_that_fit(repo):
    files = modules(3) | {"giant.py": "".join(f"big_{at} = {at}\n" for at in range(900))}
    edit(repo, after=files)
    result, requests = reviewed(repo, CLEAN, "ollama", **SMALL_CONTEXT)
    assert result.json["complete"]
    assert added_lines(requests) == all_lines(files)
    for seen in requests:
        assert seen.characters / 3 + seen.body["options"]["num_predict"] <= 4096


def test_portions_are_read_concurrently_up_to_the_setting(repo):
    edit(repo, after=modules(4))
    together = threading.Barrier(2, timeout=60)

    def script(seen):
        together.wait()
        return CLEAN

    with serving(script, model_concurrency=2, **SMALL_CONTEXT) as server:
        assert json_of("review", "--repo", repo.path)["complete"]
    assert (len(server.requests), server.most_at_once) == (4, 2)


@pytest.mark.parametrize("refusal", [TOO_LONG, Answer('{"findings": [{"pa', cut_off=True)])
def test_a_portion_that_proves_too_large_is_split(repo, refusal):
    files = modules(4)
    edit(repo, after=files)
    answered = []

    def script(seen):
        if len(added_lines([seen])) > 350:
            return refusal
        answered.append(seen)
        return CLEAN

    result, _ = reviewed(repo, script)
    assert result.code == 0
    assert added_lines(answered) == all_lines(files)


@pytest.mark.parametrize(
    "bad", [Answer("Looks fine to me."), Answer('{"findings": [', cut_off=True), Answer("")]
)
def test_one_repair_saves_a_bad_answer(repo, bad):
    edit(repo)
    result, requests = reviewed(repo, in_turn(bad, FOUND))
    assert (result.code, len(requests), result.json["usage"]["calls"]) == (0, 2, 2)
    assert result.json["verdict"] == "request_changes"


def test_the_model_gets_only_the_start_of_a_long_discussion(repo, runtime, tmp_path):
    base, head = repo.commit({"stats.py": BEFORE}), repo.commit({"stats.py": AFTER})
    change = resolve_change(ChangeRequest(repo.path, base=base, head=head), tmp_path / "unused")
    with serving(CLEAN) as server:
        current = replace(runtime, settings=load_settings(os.environ))
        review_change(current, change, ReviewOptions(discussion="Why? " + "x " * 9000), Unwatched())
    (asked,) = server.requests
    assert "Why? x" in asked.text
    assert len(asked.text) < 12_000


def test_a_wrong_model_name_starts_no_run(repo, monkeypatch):
    edit(repo)
    monkeypatch.setenv("BYLEAVE_MODEL", "gpt")
    assert byleave("review", "--repo", repo.path).code == 2
    assert json_of("runs", "list") == {"runs": []}


def test_a_review_with_no_model_is_recorded_without_the_slow_imports(repo):
    edit(repo)
    program = (
        "import sys; from byleave.cli.main import run; run(['review']);"
        "sys.exit(' '.join({'langgraph', 'mcp', 'httpx2', 'pydantic'} & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=repo.path, check=True)
    assert [run["state"] for run in json_of("runs", "list")["runs"]] == ["done"]
