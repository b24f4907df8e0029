import asyncio

import pytest

from byleave.core.errors import InputError
from byleave.tools.client import connect
from tests.support.tools import TOKEN, call, data, error, session_for

PATCH = f"--- /dev/null\n+++ b/app.py\n@@ -0,0 +1 @@\n+KEY = '{TOKEN}'\n"


@pytest.mark.parametrize("served", [True, False])
def test_a_patch_is_analysed_with_or_without_a_repository(runtime, repo, served):
    repo.commit({"README.md": "Hello\n"})
    result = call(session_for(runtime, *[repo] * served), "analyze_patch", patch=PATCH)
    assert result.data["verdict"] == "request_changes"
    assert result.data["findings"][0]["rule"].startswith("secret.")
    assert [file["path"] for file in result.data["files"]] == ["app.py"]
    assert TOKEN not in result.text


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [({"patch": "hello"}, "not a patch"), ({"patch": PATCH, "change": "HEAD"}, "not both")],
)
def test_a_bad_patch(runtime, repo, arguments, advice):
    assert advice in error(session_for(runtime, repo), "analyze_patch", **arguments)


def test_every_page_of_an_analysis_has_the_whole_verdict(pinned):
    files = {f"{number}.txt": "x\n" for number in range(20)}
    session = pinned({}, {**files, "app.py": f"KEY = '{TOKEN}'\n"}, page_tokens=500)
    first = data(session, "analyze_patch")
    second = data(session, "analyze_patch", offset=first["next_offset"])
    assert first["findings"]
    assert second["files"]
    assert second["verdict"] == "request_changes"


def test_policy_is_cited_from_the_default_branch(runtime, repo):
    repo.commit({"REVIEW.md": "# Review\n\n## Money\n\nAmounts are integers.\n"})
    best = data(session_for(runtime, repo), "search_policy", query="amount")["results"][0]
    assert best == {
        "citation": "REVIEW.md:3 (Money)",
        "source": "team",
        "applies_to": "everything",
        "text": "Amounts are integers.",
    }


def test_the_handbook_needs_no_repository(runtime):
    session = session_for(runtime)
    assert data(session, "search_policy", query="secrets")["results"][0]["source"] == "handbook"
    assert "other words" in data(session, "search_policy", query="zebra")["note"]
    assert "--repo" in error(session, "read_diff")


def test_an_agent_of_one_change_is_not_shown_the_arguments_that_name_another(pinned):
    async def specs():
        async with connect(pinned({}, {"a": "1"})) as client:
            return (await client.toolbox("reviewer", ["read_diff"])).specs

    (spec,) = asyncio.run(specs())
    assert (spec.name, list(spec.schema["properties"])) == ("read_diff", ["path", "offset"])


def test_an_agents_own_error_comes_out_of_the_client_as_it_is(runtime):
    async def fail():
        async with connect(session_for(runtime)):
            raise InputError("Mine.")

    with pytest.raises(InputError, match="Mine"):
        asyncio.run(fail())
