"""No message sends somebody on the web to a terminal."""

import ast
import re
from pathlib import Path

import msgspec
import pytest

import byleave
from byleave.server.wording import encode
from byleave.worker.queue import requests as queue
from tests.support.queue import work_off

_SOURCE = Path(byleave.__file__).parent
_TERMINAL = re.compile(
    r"`(byleave|inbox|git|pip|ollama) |run byleave|(?<![\w-])--[a-z]{3}|config\.toml"
    r"|(?<![$\w])[A-Z]{3,}(_[A-Z]+)*_(TOKEN|KEY|FILE|PROXY)\b|(?<!\$)BYLEAVE_"
)
_NEVER_SERVED = (
    # The command line, and a server that does not start.
    *("cli/", "evals/", "demo/", "admin/", "core/settings/", "core/secret_file.py", "tracing/"),
    *("accounts/keys.py", "store/backup/", "server/serving.py", "server/wording.py"),
    # A folder on the caller's machine, and `byleave mcp`.
    *("code/request.py", "git/", "docs/drafting/delivery.py", "review/own_agent.py"),
    *("tools/client_settings.py", "tools/serving.py", "tools/server.py"),
    # These choose their words by `on_server`.
    *("forges/access.py", "trackers/jira/client.py", "tools/remotes.py", "tools/session.py"),
    # How to make a patch, and what is posted on a pull request.
    *("code/patch", "review/comments/", "review/checks/docs.py"),
)
_NOT_MESSAGES = ("Single sign-on is half set", "diff ", "--format", "byleave chat", "x --org")
_FILLINGS = {
    "endpoint.key_variable": "OPENAI_API_KEY",
    "limit.upper()": "STEPS",
    "self._account.service.upper()": "GITHUB",
}


def _filling(gap):
    """Only an `Api` has `self.url_variable`, and that is worded for the web already."""
    if gap.endswith("token_variable"):
        return "GITEA_TOKEN"
    is_variable = "variable" in gap.lower() and gap != "self.url_variable"
    return _FILLINGS.get(gap, "BYLEAVE_MCP_TOKEN" if is_variable else "x")


def _texts(tree):
    """Each string that is no docstring, with something in each gap."""
    passed = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):
            passed.add(node.value)
        elif isinstance(node, ast.JoinedStr) and node not in passed:
            passed.update(node.values)
            yield "".join(
                part.value if isinstance(part, ast.Constant) else _filling(ast.unparse(part.value))
                for part in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in passed:
            yield node.value


def served(value):
    return msgspec.json.decode(encode(value))


def test_every_message_in_the_source_has_a_remedy_for_the_web():
    left, seen = [], 0
    for path in _SOURCE.rglob("*.py"):
        name = path.relative_to(_SOURCE).as_posix()
        if name.startswith(_NEVER_SERVED):
            continue
        for text in _texts(ast.parse(path.read_text("utf-8"))):
            is_prose = re.search(r"[a-z`] [a-zA-Z`]", text)
            if not (is_prose and _TERMINAL.search(text)) or text.startswith(_NOT_MESSAGES):
                continue
            seen += 1
            # A remedy by itself is put into a sentence elsewhere.
            whole = text if ";" in text or text.endswith(".") else f"m answered 401; {text}."
            said = served({"error": whole})["error"]
            if _TERMINAL.search(re.sub(r"the operator (can|must) [^.;]*", "", said)):
                left.append(f"{name}: {said}")
    assert seen > 50
    assert not left, "Give each a rule in server/wording.toml:\n" + "\n".join(left)


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (
            "m timed out; raise BYLEAVE_MODEL_TIMEOUT_SECONDS. Nothing was lost.",
            "m timed out; ask the operator to raise the setting model.timeout_seconds. "
            "Nothing was lost.",
        ),
        (
            "There is no run 'a'; `byleave runs list` shows the ids.",
            "There is no run 'a'; check the address, or find it in its list.",
        ),
        (
            "a.test did not answer as GitHub does (Expected `int`, got `str` - at `$.id`); check.",
            "a.test did not answer as GitHub does; check.",
        ),
        (
            "Posting on x needs a token; set GITEA_TOKEN.",
            "Posting on x needs a token; have an admin connect one.",
        ),
        (
            "KeyError: 'head'",
            "byleave met an unexpected KeyError; tell the operator if it comes back.",
        ),
    ],
)
def test_a_stored_message_is_reworded(message, said):
    assert served({"items": [{"error": message}]}) == {"items": [{"error": said}]}


def test_what_users_wrote_and_what_is_sent_stay_as_they_are():
    ours = "It failed; see `byleave inbox show abc`."
    value = {
        "title": ours,
        "findings": [{"message": ours}],
        "writes": [{"payload": {"note": ours}}],
        "reason": "TypeError: wrong; set GITHUB_TOKEN, or pass --overwrite.",
        "answer": "BUG-7: It fails; set STRIPE_API_KEY. BUG-8: Slow; check OPENAI_API_KEY.",
        "summary": "Not now; we unset BYLEAVE_MODEL on purpose.",
        "items": [{"state": "rejected", "reason": ours}, {"fingerprint": "a", "reason": ours}],
    }
    assert served(value) == value


def test_routes_answer_in_the_webs_words(shared_server):
    admin = shared_server.user(org="wording")
    assert "import an export" in admin.get("/bugs/stats").json()["basis"]["notes"][0]
    assert "`byleave" not in admin.post("/ask", json={"question": "How many bugs?"}).text
    job = admin.post("/trackers/import", content="a,b\n1,2\n").json()["id"]
    work_off(shared_server.site)
    assert "“Column mapping”" in admin.get(f"/jobs/{job}").json()["error"]
    assert "--map" in queue.status(shared_server.runtime("wording"), job).error
