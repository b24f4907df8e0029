"""The server works on the queue in a child, and knows when that is down."""

import multiprocessing
import os

import pytest

from byleave.accounts.site import Site
from byleave.server.processes import working_apart
from byleave.worker.queue.requests import jobs_before, submit
from byleave.worker.queue.worker import look_for_work, working
from tests.support.queue import BEFORE, RISKY, Connected
from tests.support.server import eventually, serving


@pytest.mark.slow
def test_a_dead_queue_shows_until_it_is_replaced_and_stops_with_the_server(home):
    before = set(multiprocessing.active_children())
    with serving(os.environ, working_apart) as server:
        (first,) = eventually(lambda: set(multiprocessing.active_children()) - before)
        assert server.stranger.get("/ready").status_code == 200
        first.kill()
        eventually(lambda: "queue's process" in server.stranger.get("/ready").text)
        assert server.stranger.get("/health").status_code == 200
        eventually(lambda: server.stranger.get("/ready").status_code == 200)
        (second,) = set(multiprocessing.active_children()) - before - {first}
        assert list(home.glob("runs/*/*.lock"))
    assert second.exitcode == 0
    assert not list(home.glob("runs/*/*.lock"))


@pytest.mark.slow
def test_the_queues_process_does_a_review(github, repo, runtime):
    repo.commit(BEFORE)
    site, hosted = Site.open(runtime.settings, runtime.database), github.host(repo)
    team = Connected(site, hosted).runtime
    job = submit(team, "review", {"url": hosted.open_pull(RISKY).url})
    with working_apart(site):
        eventually(lambda: job.id in ids_of_done_jobs(team))
    assert not github.writes


@pytest.mark.slow
def test_a_worker_that_is_told_of_work_does_not_wait_for_its_next_poll(
    github, repo, runtime, monkeypatch
):
    monkeypatch.setattr("byleave.worker.queue.worker._POLL_SECONDS", 120)
    repo.commit(BEFORE)
    site, hosted = Site.open(runtime.settings, runtime.database), github.host(repo)
    team = Connected(site, hosted).runtime
    with working(site, eager=True):
        job = submit(team, "review", {"url": hosted.open_pull(RISKY).url})
        eventually(lambda: look_for_work() or job.id in ids_of_done_jobs(team))


def ids_of_done_jobs(team):
    return [one.id for one in jobs_before(team, 10, state="done")]
