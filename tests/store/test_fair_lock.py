import threading
from concurrent.futures import ThreadPoolExecutor

from byleave.store.database import Database
from byleave.store.fair_lock import FairLock
from tests.support.gitea import wait_until


def test_urgent_writers_go_first_and_starve_nobody():
    lock, order = FairLock(), []

    def take_turn(name):
        assert lock.acquire(60, urgent=name.startswith("urgent"))
        order.append(name)
        lock.release()

    assert lock.acquire(0)
    assert not lock.acquire(0)
    with ThreadPoolExecutor(4) as pool:
        for count, name in enumerate(("plain 1", "plain 2", "urgent 1", "urgent 2"), 1):
            pool.submit(take_turn, name)
            wait_until(lambda n=count: len(lock._urgent) + len(lock._others) == n, name)
        lock.release()
    assert order == ["urgent 1", "plain 1", "urgent 2", "plain 2"]
    assert lock.acquire(0)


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
