import pytest

from tests.support.browser import browser, visit  # noqa: F401
from tests.support.server import IDLE, serving


@pytest.fixture(scope="module")
def idle_server(tmp_path_factory):
    """One for a module, on SQLite. Its jobs only wait."""
    with serving({"BYLEAVE_HOME": str(tmp_path_factory.mktemp("home")), **IDLE}) as served:
        yield served
