import pytest

from tests.support.tools import session_for


@pytest.fixture(autouse=True)
def no_download(home, monkeypatch):
    monkeypatch.setenv("BYLEAVE_POLICY_SEMANTIC", "false")


@pytest.fixture
def pinned(no_download, runtime, changed):
    return lambda before, after, **fields: session_for(
        runtime, pinned=changed(before, after), **fields
    )
