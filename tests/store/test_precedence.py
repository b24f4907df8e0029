import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from byleave.store import precedence
from byleave.store.precedence import Precedence


@pytest.fixture
def pool():
    with ThreadPoolExecutor(1) as threads:
        yield threads


def test_others_stand_aside_until_urgent_work_has_passed(runtime, pool, monkeypatch):
    monkeypatch.setattr(precedence, "_MAX_SECONDS", 600)
    database = runtime.database

    def read():
        with database.read():
            pass

    with database.precedence.claim():
        other = pool.submit(read)
        read()
        time.sleep(0.05)
        assert not other.done()
    other.result(60)


def test_urgent_work_that_hangs_holds_nobody_for_long(pool):
    shared = Precedence()
    with shared.claim():
        assert pool.submit(shared.give_way).result(60) is None


def test_others_get_as_long_as_they_gave(pool, monkeypatch):
    monkeypatch.setattr(precedence, "_MAX_SECONDS", 600)
    shared = Precedence()
    clock = [0]
    monkeypatch.setattr(precedence, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    with shared.claim():
        clock[0] = 100
    clock[0] = 199
    with shared.claim():
        assert pool.submit(shared.give_way).result(60) is None
