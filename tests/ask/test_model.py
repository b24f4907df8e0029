"""Questions with a scripted model."""

import pytest

from tests.support.asking import calls, says, to
from tests.support.model_server import Answer

pytestmark = pytest.mark.slow

COUNT = calls("query_bugs", where=["state=open"])


class Heard(list):
    def started(self, thread, run):
        self.append("started")

    def step(self, step):
        self.append(step.tool or step.agent)


def test_several_delegations_and_their_events(chat, play):
    server = play(
        *(to("bug_analyst", "policy"), COUNT, says("Відкрито 3 баги.")),
        *(calls("search_policy", query="tests"), says("See byleave handbook (Tests).")),
    )
    heard = Heard()
    answer = chat("Скільки відкритих багів, і чи потрібні тести?", heard)
    assert answer.answer == "Відкрито 3 баги.\n\nSee byleave handbook (Tests)."
    assert (answer.agents, answer.usage.calls) == (["bug_analyst", "policy"], 5)
    assert [one.kind for one in answer.evidence] == ["figures", "policy"]
    assert (server.requests[0].tools, server.requests[3].tools) == ([], ["search_policy"])
    assert heard[:5] == ["started", "supervisor", "find_bug_names", "bug_analyst", "query_bugs"]
    assert "data ends on 2026-03-02" in server.requests[1].text
    assert answer.query["rows"] == [{"count": 3}]
    assert heard[-1] == "reflection"


def test_off_topic_calls_no_tool(chat, play):
    play(Answer({"off_topic": True, "delegations": []}))
    answer = chat("¿Qué tiempo hace?")
    assert (answer.status, answer.tools) == ("refused", [])


def test_reflection_repairs_once_and_then_removes(chat, play):
    play(to("bug_analyst"), COUNT, says("There are 57 open bugs."), says("There are 3 open bugs."))
    assert chat("how many open bugs?").answer == "There are 3 open bugs."
    stubborn = says("There are 3 open bugs. BUG-404 is the worst.")
    play(to("bug_analyst"), COUNT, stubborn, stubborn)
    assert chat("and again?").answer == (
        "There are 3 open bugs.\n\nI removed 1 claim that the tools' results do not support."
    )


def test_a_comparison_reads_every_candidate(chat, play):
    hasty = says("BUG-7 is the riskiest.", shortlist=["BUG-3", "BUG-7"])
    server = play(
        to("risk_analyst"), calls("query_bugs", query="login", sort=["key"]), hasty, says("BUG-3.")
    )
    answer = chat("look at the login bugs and tell me the riskiest")
    assert [one.arguments["key"] for one in answer.data if one.tool == "get_bug"] == [
        "BUG-3",
        "BUG-7",
    ]
    assert (answer.answer, "In production." in server.requests[-1].text) == ("BUG-3.", True)


def test_a_missing_file_is_searched_for(chat, play):
    server = play(
        to("repository"), calls("read_file", path="lib/app.py"), says("It is src/app.py.")
    )
    assert "searched for it by name" in chat("show the app").answer
    assert "Near matches: src/app.py" in server.requests[-1].text


def test_the_reviewer_is_the_existing_graph(chat, play):
    chat.repo.write({"src/app.py": "def login(user):\n    return eval(user)\n"})
    server = play(to("reviewer"), Answer({"findings": []}))
    assert "src/app.py:2" in chat("review my work").answer
    assert "You review a change" in server.requests[-1].text


def test_rules_take_over_when_the_model_fails(chat, play):
    for script in ([Answer(status=401)], [to("bug_analyst"), Answer(status=401)]):
        play(*script)
        answer = chat("how many open bugs are there?")
        assert (answer.status, "There are 3 open bugs" in answer.answer) == ("answered", True)
        assert "No model answered, so rules did." in answer.answer


def test_a_specialist_that_had_no_tools_does_not_answer_as_if_it_had_facts(chat, play):
    play(to("bug_analyst"), says("All is well."))
    assert chat("how many open bugs?").status == "incomplete"
    play(to("bug_analyst"), Answer("tools are not supported", status=400), says("All is well."))
    answer = chat("how many open bugs?")
    assert "refused tools" in answer.answer
    assert "All is well" not in answer.answer
