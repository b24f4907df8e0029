"""Heavy reads wait in lanes of their own, and only for clients that are still there."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest

from byleave.server import callers
from byleave.server.routes import ask, bugs, mcp
from tests.support.server import eventually, leaving, tool_call

pytestmark = pytest.mark.slow


@contextmanager
def held(monkeypatch, module, name, when=lambda *_: True):
    """Calls of the function wait until the block ends. Gives the list of those that began."""
    real, began, gate = getattr(module, name), [], threading.Event()

    def wait(*args):
        if when(*args):
            began.append(args)
            gate.wait(120)
        return real(*args)

    monkeypatch.setattr(module, name, wait)
    try:
        yield began
    finally:
        gate.set()


def until_open(server, count):
    gauge = server.app.state.metrics.open
    eventually(lambda: next(iter(gauge.collect())).samples[0].value == count)


@pytest.mark.parametrize("stage", ["answering", "identifying"])
def test_heavy_reads_hold_up_no_other_request(shared_server, monkeypatch, stage):
    reader = shared_server.user("viewer")
    token = reader.headers["authorization"].split()[1]
    where = {
        "answering": (bugs, "select"),
        "identifying": (callers, "identify", lambda _, given: given == token),
    }
    with ThreadPoolExecutor(8) as pool, held(monkeypatch, *where[stage]):
        heavy = [pool.submit(reader.get, "/bugs/filters") for _ in range(8)]
        until_open(shared_server, 8)
        newcomer = shared_server.user("engineer", name=stage)
        assert [newcomer.get(path).status_code for path in ("/proposals", "/health")] == [200, 200]
        assert not any(each.done() for each in heavy)
    assert [each.result().status_code for each in heavy] == [200] * 8


@pytest.mark.parametrize(
    ("method", "path", "body", "module", "function", "width"),
    [
        ("GET", "/api/v1/bugs/filters", None, bugs, "select", 2),
        ("POST", "/api/v1/ask", {"question": "How many bugs?"}, ask, "session_of", 12),
        ("POST", "/api/v1/chat", {"question": "How many bugs?"}, ask, "session_of", 12),
        ("POST", "/mcp", tool_call("get_bug_metrics"), mcp, "session_of", 12),
    ],
)
def test_a_read_whose_client_has_gone_is_not_worked_out(
    shared_server, monkeypatch, method, path, body, module, function, width
):
    reader = shared_server.user("viewer")
    send = partial(reader.request, method, f"{shared_server.url}{path}", json=body)
    with ThreadPoolExecutor(width) as pool, held(monkeypatch, module, function) as began:
        staying = [pool.submit(send) for _ in range(width)]
        eventually(lambda: len(began) == width)
        with ExitStack() as lines:
            for _ in range(5):
                lines.enter_context(leaving(reader, method, path, body))
            until_open(shared_server, width + 5)
            # Callers are identified in order, so those five now wait for their turns.
            assert reader.get("/bugs/export", params={"sort": "?"}).status_code == 400
        assert reader.get("/proposals").status_code == 200
    until_open(shared_server, 0)
    assert [each.result().status_code for each in staying] == [200] * width
    assert len(began) == width
