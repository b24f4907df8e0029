import math
import threading
import time
from dataclasses import replace

import msgspec
import pytest

from byleave.accounts.connections import connect
from byleave.bugs.importing import import_files
from byleave.core.errors import ConflictError, ForbiddenError, NotFoundError
from byleave.core.scope import Scope
from byleave.core.settings.approvals import ApprovalSettings
from byleave.inbox import decisions
from byleave.inbox.gate import gate_of
from byleave.runs.history import show_run
from byleave.store import jobs
from byleave.store.bugs.trackers import change_tracker, list_trackers
from byleave.worker.queue import attempt
from byleave.worker.queue import requests as queue
from byleave.worker.queue.requests import jobs_before
from byleave.worker.queue.schedule import Schedule
from byleave.worker.queue.worker import working
from tests.support.cli import byleave
from tests.support.gitea import wait_until
from tests.support.queue import BEFORE, RISKY, Connected, work_off
from tests.support.reviewing import CLEAN, serving

pytestmark = pytest.mark.slow

EXPORT = "Issue key,Summary,Status,Created\nBUG-1,It crashes,Open,2026-01-05\n"


@pytest.fixture
def pull(github, repo):
    return github.pull_of(repo, BEFORE, RISKY)


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "bugs.csv"
    path.write_text(EXPORT, encoding="utf-8")
    return path


def tuned(site, **options):
    changed = msgspec.structs.replace(site.settings.queue, **options)
    return replace(site, settings=msgspec.structs.replace(site.settings, queue=changed))


def state(runtime, job):
    return queue.status(runtime, job.id).state


def test_a_job_is_not_done_again_because_its_end_could_not_be_stored(
    site, runtime, export, monkeypatch
):
    job, unsaved = queue.submit(runtime, "import", {}, files=[export]), {}
    with monkeypatch.context() as away:
        away.setattr(attempt, "release", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            attempt.try_job(site, job.id, 0, "workflow", unsaved)
    attempt.try_job(site, job.id, 0, "workflow", unsaved)
    ended = queue.status(runtime, job.id)
    assert (ended.state, ended.attempts, ended.result["imported"], unsaved) == ("done", 0, 1, {})


def test_an_upload_is_kept_until_it_is_imported(each_database, site, runtime, export):
    job = queue.submit(runtime, "import", {}, files=[export])
    export.write_text("nothing of use", encoding="utf-8")
    bad = queue.submit(runtime, "import", {}, files=[export])
    work_off(site)
    assert queue.status(runtime, job.id).result["imported"] == 1
    assert (state(runtime, bad), queue.status(runtime, bad.id).attempts) == ("failed", 1)
    with pytest.raises(ConflictError, match="upload it again"):
        queue.retry(runtime, bad.id)


def test_a_job_that_keeps_failing_ends_visibly_and_can_be_retried(pull, site, runtime):
    pull.forge.on_read(before=503, times=3 * runtime.settings.queue.attempts)
    job = queue.submit(runtime, "review", {"url": pull.url})
    work_off(site)
    failed = queue.status(runtime, job.id)
    assert (failed.state, failed.attempts) == ("failed", 5)
    assert "is failing" in failed.error
    queue.retry(runtime, job.id)
    work_off(site)
    assert (
        gate_of(runtime).find(queue.status(runtime, job.id).result["proposal"]).state == "pending"
    )
    with pytest.raises(ConflictError):
        queue.retry(runtime, job.id)


def test_jobs_are_their_organisations_and_a_viewer_only_reads(site, runtime):
    job = queue.submit(runtime, "sync", {})
    viewer = replace(runtime, scope=Scope("default", "guest", "viewer"))
    with pytest.raises(ForbiddenError):
        queue.cancel(viewer, job.id)
    with pytest.raises(ForbiddenError):
        queue.submit(viewer, "sync", {})
    with pytest.raises(NotFoundError):
        queue.status(site.runtime(Scope("other", "tester")), job.id)
    queue.cancel(runtime, job.id)
    work_off(site)
    assert state(viewer, job) == "cancelled"


def test_a_flood_does_not_starve_another_organisation(github, site, runtime):
    other = Scope("other", "tester")
    connect(site, site.runtime(other), "github", github.url, {"token": github.token})
    calm = site.runtime(other)
    github.on_read(before=lambda: time.sleep(0.05) or 404, times=1000)
    for number in range(1, 41):
        queue.submit(runtime, "review", {"url": f"{github.url}/a/b/pull/{number}"})
    late = queue.submit(calm, "review", {"url": f"{github.url}/a/b/pull/1"})
    with working(tuned(site, concurrency=1)):
        wait_until(lambda: state(calm, late) == "failed", "the other organisation's job")
    assert len(jobs_before(runtime, 100, state="queued")) > 10


def test_jobs_outlive_the_queues_own_rows(each_database, site, runtime, export):
    left, waiting = (queue.submit(runtime, "import", {}, files=[export]) for _ in range(2))
    with runtime.database.write() as connection:
        seen = jobs.find_job(connection, runtime.scope, left.id)
        jobs.change_job(connection, seen, state="running", holder="a lost workflow")
    with working(site):
        wait_until(lambda: state(runtime, left) == state(runtime, waiting) == "done", "imports")


def test_jobs_on_one_subject_take_turns_and_a_failed_one_waits_ever_longer(
    each_database, pull, site, runtime
):
    asked = []
    pull.forge.on_read(before=lambda: asked.append(time.monotonic()) or 503, times=6)
    with working(tuned(site, retry_seconds=1), eager=True):
        failing = queue.submit(runtime, "review", {"url": pull.url})
        wait_until(lambda: state(runtime, failing) == "done", "the third try")
        assert queue.status(runtime, failing.id).attempts == 2
        assert asked[3] - asked[2] >= 1
        assert time.monotonic() - asked[5] >= 2
        same = [queue.submit(runtime, "review", {"url": pull.url}) for _ in range(3)]
        wait_until(lambda: {state(runtime, job) for job in same} == {"done"}, "their turns", 30)
    assert len(gate_of(runtime).listed()) == 1


def test_a_worker_polls_again_and_again(pull, site, runtime):
    Connected(site, pull.hosted)
    with working(tuned(site, poll_seconds=1)):
        wait_until(lambda: len(jobs_before(runtime, 2, kind="poll", state="done")) == 2, "polls")


def test_shutdown_hands_a_run_over_and_its_successor_goes_on(pull, hasty, request):
    asked, go_on = threading.Event(), threading.Event()

    def script(_):
        asked.set()
        go_on.wait(60)
        return CLEAN

    with serving(script):
        site, runtime = request.getfixturevalue("site"), request.getfixturevalue("runtime")
        job = queue.submit(runtime, "review", {"url": pull.url})
        with working(tuned(site, stop_seconds=0)):
            assert asked.wait(60)
        left = queue.status(runtime, job.id)
        assert (left.state, left.attempts) == ("queued", 0)
        assert show_run(runtime, left.run).state == "interrupted"
        go_on.set()
        work_off(site)
    assert queue.status(runtime, job.id).result["run"] == left.run
    assert len(gate_of(runtime).listed()) == 1


@pytest.mark.parametrize(
    ("fault", "end", "posted"),
    [
        ({}, "published", 1),
        ({"after": 502}, "published", 1),
        ({"before": 502}, "published", 1),
        ({"before": 422, "times": 9}, "failed", 0),
    ],
)
def test_an_approved_proposal_that_nobody_sends_is_sent(pull, site, runtime, fault, end, posted):
    brief = ApprovalSettings(settle_seconds=1)
    site = replace(site, settings=msgspec.structs.replace(site.settings, approvals=brief))
    queue.submit(runtime, "review", {"url": pull.url})
    work_off(site)
    gate, schedule = gate_of(runtime), Schedule(site)
    proposal = decisions.approve(gate, gate.listed()[0], attended=True)
    pull.forge.on_write(**fault)
    for _ in range(3):
        schedule.queue_for_proposals()
        with runtime.database.write() as connection:
            for job in jobs.list_jobs(connection, runtime.scope, ["queued"]):
                jobs.change_job(connection, job, due_at=job.created_at)
        work_off(site)
    assert (gate.find(proposal.id).state, len(pull.reviews())) == (end, posted)


def test_every_process_starts_with_the_duties_and_one_job_comes_of_it(pull, site, runtime, export):
    Connected(site, pull.hosted)
    import_files(runtime, [export])
    with runtime.database.write() as connection:
        (tracker,) = list_trackers(connection, runtime.scope)
        place = {"kind": "github", "url": pull.hosted.url}
        change_tracker(connection, runtime.scope, tracker.id, sync=place)
    for _ in range(2):
        Schedule(tuned(site, poll_seconds=1e9, sync_seconds=1e9)).tick()
        work_off(site)
    assert sorted(job.kind for job in jobs_before(runtime, 10)) == ["poll", "pull", "sync"]


@pytest.mark.parametrize(
    ("seconds", "cron"), [(120, "* * * * *"), (90, "*/30 * * * * *"), (7, "*/1 * * * * *")]
)
def test_a_duty_runs_once_in_each_of_its_periods(site, seconds, cron):
    ran = []
    schedule = Schedule(site, {lambda: ran.append(tick): seconds})
    assert schedule.cron == cron
    for tick in range(0, 3 * seconds, math.gcd(60, seconds)):
        schedule.tick(tick)
    assert ran == [0, seconds, 2 * seconds]


def test_a_worker_needs_postgresql():
    result = byleave("worker")
    assert result.code == 2
    assert "BYLEAVE_DATABASE_URL" in result.err
