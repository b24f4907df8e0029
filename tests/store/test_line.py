import threading
from concurrent.futures import ThreadPoolExecutor

from byleave.store.database import Database
from byleave.store.line import Line
from tests.support.gitea import wait_until


def test_urgent_writers_go_first_and_starve_nobody():
    line, order = Line(), []

    def take_turn(name):
        assert line.enter(60, urgent=name.startswith("urgent"))
        order.append(name)
        line.leave()

    assert line.enter(0)
    assert not line.enter(0)
    with ThreadPoolExecutor(4) as pool:
        for count, name in enumerate(("plain 1", "plain 2", "urgent 1", "urgent 2"), 1):
            pool.submit(take_turn, name)
            wait_until(lambda n=count: len(line._urgent) + len(line._others) == n, name)
        line.leave()
    assert order == ["urgent 1", "plain 1", "urgent 2", "plain 2"]
    assert line.enter(0)


def test_a_writer_waits_for_that_of_another_process(runtime):
    other, wrote = Database(runtime.settings), threading.Event()

    def write():
        with other.write():
            wrote.set()

    with ThreadPoolExecutor(1) as pool:
        with runtime.database.write():
            waiting = pool.submit(write)
            assert not wrote.wait(0.2)
        waiting.result()
    other.close()
    assert wrote.is_set()
