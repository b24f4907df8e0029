from pathlib import Path

import pytest

from tests.support.browser import SharedBrowser, visit  # noqa: F401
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


@pytest.fixture(scope="module")
def idle_server(tmp_path_factory):
    """One for a module, on SQLite. Its jobs only wait."""
    with serving({"BYLEAVE_HOME": str(tmp_path_factory.mktemp("home")), **IDLE}) as served:
        yield served
