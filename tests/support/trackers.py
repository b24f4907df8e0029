"""Loading trackers, and looking at what was stored."""

import pytest

from byleave.bugs.keys import find_bug
from byleave.store.bugs.read import load_bugs, native_keys
from byleave.store.bugs.trackers import list_trackers
from tests.support.cli import byleave
from tests.support.fake_jira import serve_jira


def bugs(*args, code=0):
    result = byleave("bugs", *args, "--format", "json")
    assert result.code == code, result.err + result.out
    return result.json


def refusal(*args, code=2):
    result = byleave("bugs", *args)
    assert result.code == code, result.err + result.out
    return result.err


def stored(runtime, key):
    with runtime.database.read() as connection:
        return find_bug(connection, runtime.scope, key)


def everything(runtime):
    with runtime.database.read() as connection:
        trackers = list_trackers(connection, runtime.scope)
        ids = [i for t in trackers for i in native_keys(connection, runtime.scope, t.id).values()]
        return sorted(load_bugs(connection, runtime.scope, ids), key=lambda bug: bug.key)


@pytest.fixture(params=["cloud", "data-center"])
def jira(request, home, monkeypatch):
    with serve_jira(request.param == "cloud", monkeypatch) as server:
        yield server


@pytest.fixture
def saved(tmp_path):
    """Writes an export, and gives its path."""

    def save(content, name="export"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
