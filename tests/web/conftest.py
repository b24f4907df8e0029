from pathlib import Path

import pytest

from tests.support.browser import SharedBrowser, visit  # noqa: F401
from tests.support.postgres import new_database
from tests.support.server import IDLE, serving

_shared = SharedBrowser()


@pytest.fixture
def browser():
    return _shared.get()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright holds the thread's event loop, so it must stop before other tests run."""
    try:
        return (yield)
    finally:
        if nextitem is None or nextitem.path.parent != Path(__file__).parent:
            _shared.stop()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_store(request, tmp_path_factory):
    """Gives the variables of a new state folder and database. Every flow runs on both kinds."""

    def variables():
        made = {"BYLEAVE_HOME": str(tmp_path_factory.mktemp("home"))}
        if request.param == "postgresql":
            made["BYLEAVE_DATABASE_URL"] = new_database(socket)
        return made

    socket = request.param == "postgresql" and request.getfixturevalue("postgres_socket")
    return variables


@pytest.fixture
def own_store(new_store, home, monkeypatch):
    """For a server that is made from the environment."""
    for name, value in new_store().items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="module")
def idle_server(new_store):
    """One for a module. Its jobs only wait."""
    with serving(new_store() | IDLE) as served:
        yield served
