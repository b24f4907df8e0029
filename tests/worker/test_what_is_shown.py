"""What runs, jobs and timelines say of a pull request."""

from dataclasses import replace

import pytest

from byleave.bugs.binding import Binding, bound_trackers
from byleave.core.errors import ConflictError
from byleave.inbox import actions, decisions
from byleave.inbox.gate import gate_of
from byleave.inbox.kind import kind_named
from byleave.runs.history import cancel_run, list_runs, show_run
from byleave.runs.timeline import timeline_of
from byleave.store import audit, jobs
from byleave.worker.disconnecting import disconnect
from byleave.worker.jobs.sending import next_try, queue_unsent
from byleave.worker.queue import requests as queue
from tests.support import docs_loop
from tests.support.cli import byleave
from tests.support.fake_github import issues as _issues  # noqa: F401
from tests.support.queue import BEFORE, RISKY, Connected, work_off
from tests.support.trackers import bugs, refusal, stored

pytestmark = pytest.mark.slow


@pytest.fixture
def hosted(github, repo):
    repo.commit(BEFORE | docs_loop.BEFORE)
    return github.host(repo)


def watch_of(at, pull):
    (run,) = (one for one in list_runs(at.runtime, 9, pull.url) if one.kind == "docs-loop")
    return show_run(at.runtime, run.id)


def failed_review(at, pull, *, refused):
    at.happen(pull)
    (review,) = gate_of(at.runtime).listed(kind="review", target=pull.url)
    if refused:
        pull.forge.on_write(before=403)
    else:
        pull.forge.on_read(before=503, times=3)
    failed = actions.approve(at.runtime, review, print, attended=True)
    assert failed.state == "failed"
    return failed


def test_a_watch_says_what_it_waits_for_and_what_cancelling_it_stops(hosted, site):
    at = Connected(site, hosted)
    plain, stale = hosted.open_pull(RISKY), hosted.open_pull(docs_loop.RENAMED)
    at.happen(plain)
    at.happen(stale)
    assert watch_of(at, stale).note == "It waits for a decision on its proposal."
    assert watch_of(at, plain).note.startswith("It has no docs edit to propose. It watches")
    assert "no longer follows" in cancel_run(at.runtime, watch_of(at, plain).id).note
    plain.push(docs_loop.RENAMED)
    queue.submit(at.runtime, "docs", {"url": plain.url})
    work_off(site)
    assert gate_of(at.runtime).listed(["pending"], kind="pull_open", target=plain.url)


def test_a_pull_request_has_one_timeline_and_its_runs_are_found(hosted, each_database, site):
    at, pull = Connected(site, hosted, docs=False), hosted.open_pull(RISKY)
    other = hosted.open_pull(RISKY)
    hosted.forge.api("PATCH", other.path, {"title": f"Undo 100% of a/b#{pull.number} at once"})
    at.happen(other)
    failed = failed_review(at, pull, refused=True)
    assert next_try(at.runtime, failed) is None
    actions.retry(at.runtime, failed, print, attended=True)

    moments = timeline_of(at.runtime, at.row.remote.key, pull.number).moments
    assert [one.what for one in moments if one.proposal] == [
        *("Proposed", "Approved", "Sending", "Could not be sent"),
        *("Retried", "Sending", "Published"),
    ]
    assert [one.what for one in moments if not one.proposal] == ["Review started", "Review done"]
    assert moments[-1].url.startswith("http")
    assert "Could not be sent" in byleave("runs", "timeline", pull.url).out

    def found(search):
        return [run.pull for run in list_runs(at.runtime, 9, search)]

    assert found(pull.url) == found(f"#{pull.number}") == [pull.number]
    assert found("ONCE undo") == found("%") == [other.number]
    assert found(f"{pull.number}0") == []
    assert len(byleave("runs", "list", "--search", "undo", "--format", "json").json["runs"]) == 1


def test_a_failed_send_says_its_next_try_and_leaves_with_its_pull_request(hosted, site):
    at, pull = Connected(site, hosted, docs=False), hosted.open_pull(RISKY)
    failed = failed_review(at, pull, refused=False)
    assert next_try(at.runtime, failed)
    queue_unsent(site, set())
    with at.runtime.database.write() as connection:
        (job,) = jobs.list_jobs(connection, at.runtime.scope, kind="send")
        job = jobs.change_job(connection, job, due_at=job.due_at.replace(year=3000, day=1))
    assert next_try(at.runtime, failed) == job.due_at
    assert "A worker tries again at 3000-" in byleave("inbox", "show", failed.id).out
    with at.runtime.database.write() as connection:
        jobs.change_job(connection, job, state="failed")
    assert next_try(at.runtime, failed) is None
    pull.close()
    at.happen(pull, "closed")
    assert gate_of(at.runtime).find(failed.id).state == "superseded"
    assert queue.status(at.runtime, job.id).state == "cancelled"


def test_a_failed_job_is_dismissed_or_clears_when_its_work_is_done(hosted, site, runtime):
    pull = hosted.open_pull(RISKY)

    def review(fails, **work):
        if fails:
            pull.forge.on_read(before=404)
        job = queue.submit(runtime, "review", {"url": pull.url, **work})
        work_off(site)
        assert queue.status(runtime, job.id).state == ("failed" if fails else "done")
        return job.id

    dismissed, cleared = review(True), review(True)
    assert len(byleave("jobs", "list", "--format", "json").json["jobs"]) == 2
    assert byleave("jobs", "dismiss", dismissed, "--format", "json").json["error"]
    with pytest.raises(ConflictError):
        queue.dismiss(runtime, dismissed)
    review(False, post=False)
    assert [job.id for job in queue.jobs_before(runtime, 9, state="failed")] == [cleared]
    review(False)
    assert queue.jobs_before(runtime, 9, state="failed") == []


def test_the_timeline_keeps_each_failure_of_a_job_that_was_done_in_the_end(hosted, site, runtime):
    pull = hosted.open_pull(RISKY)
    job = queue.submit(runtime, "review", {"url": pull.url, "post": False})
    for _ in range(2):
        pull.forge.on_read(before=404)
        work_off(site)
        byleave("jobs", "retry", job.id)
    work_off(site)
    with runtime.database.write() as connection:
        jobs.forget_done(connection, ["review"], job.due_at.replace(year=3000, day=1))
    moments = timeline_of(runtime, job.repository, pull.number).moments
    told = [(one.what, one.failed, bool(one.reason)) for one in moments[:-2]]
    assert told == [("Job failed", True, True), ("Job retried", False, False)] * 2


def test_every_run_on_a_pull_request_is_found_by_its_title(hosted, each_database, site):
    at, pull = Connected(site, hosted), hosted.open_pull(RISKY)
    hosted.forge.api("PATCH", pull.path, {"title": "Evaluate coupons"})
    at.happen(pull)
    at.happen(hosted.open_pull(RISKY))
    found = {(run.kind, run.pull) for run in list_runs(at.runtime, 9, "coupons")}
    assert found >= {("review", pull.number), ("docs-loop", pull.number)}
    assert {number for _, number in found} == {pull.number}


@pytest.mark.parametrize("state", ["sending", "unconfirmed"])
def test_nothing_of_a_disconnected_repository_can_be_sent_or_goes_on(hosted, site, state):
    at, pull = Connected(site, hosted), hosted.open_pull(RISKY)
    at.happen(pull)
    gate = gate_of(at.runtime)
    (review,) = gate.listed(kind="review")
    approved = decisions.approve(gate, review, attended=True)
    seen = gate.change(approved, "write.claim", state=state, claimed=True, sender="gone:1")
    disconnect(at.runtime, at.row.id)
    assert gate.find(seen.id).reason.endswith("may have arrived.")
    for known in (seen, gate.find(seen.id)):
        with pytest.raises(ConflictError):
            actions.retry(at.runtime, known, print, attended=True)
    assert not pull.forge.writes
    assert watch_of(at, pull).state == "cancelled"


def test_a_disconnected_repositorys_issues_stay_and_are_not_synced_or_written(hosted, site):
    at = Connected(site, hosted)
    number = hosted.forge.api("POST", f"{hosted.path}/issues", {"title": "Kept"})["number"]
    bugs("sync", "--project", hosted.url)
    bound_trackers(at.runtime, hosted.name, Binding(""))
    key, gate = f"{hosted.name}:{number}", gate_of(at.runtime)
    early = gate.find(bugs("edit", key, "--comment", "Before")["proposal"])
    disconnect(at.runtime, at.row.id)
    assert gate.find(early.id).state == "superseded"
    late = gate.add(gate.derive(early, kind_named("bug").load(early)))
    assert "was disconnected" in actions.approve(at.runtime, late, print, attended=True).reason
    bugs("edit", key, "--comment", "After", "--yes")
    assert "Nothing was synced" in refusal("sync")
    assert "was disconnected" in byleave("bugs", "sync", "--project", hosted.url).err
    assert (stored(at.runtime, key).title, hosted.forge.writes) == ("Kept", [])
    Connected(site, hosted)
    assert bugs("sync", "--project", hosted.url)["imported"] == 0


def test_a_retry_that_a_worker_overtook_gives_the_state(hosted, each_database, site):
    at, pull = Connected(site, hosted, docs=False), hosted.open_pull(RISKY)
    failed = failed_review(at, pull, refused=True)
    actions.send_if_allowed(at.runtime, failed, print)
    assert actions.retry(at.runtime, failed, print, attended=True).state == "published"
    with at.runtime.database.read() as connection:
        found = audit.entries(connection, at.runtime.scope, subject=pull.url)
    assert {"write.refused", "write.sent", "proposal.approve"} <= {one.action for one in found}


def test_failed_jobs_clear_with_a_sync_of_all_and_the_end_of_their_pull_request(hosted, site):
    at, pull = Connected(site, hosted), hosted.open_pull(RISKY)
    bugs("sync", "--project", hosted.url)

    def failed():
        work_off(site)
        return {job.title for job in queue.jobs_before(at.runtime, 9, state="failed")}

    for kind, work in (("sync", {"project": hosted.url}), ("review", {"url": pull.url})):
        job = queue.new_job(at.runtime, kind, work, repository=at.row.remote.key)
        never = queue.new_job(at.runtime, "sync", {"project": "NEVER"})
        with at.runtime.database.write() as connection:
            for one in (job, never):
                jobs.add_job(connection, replace(one, state="failed"))
    assert failed() == {"sync NEVER", f"sync {hosted.url}", f"review {pull.url}"}
    queue.submit(at.runtime, "sync", {})
    assert failed() == {"sync NEVER", f"review {pull.url}"}
    pull.close()
    at.deliver(pull, "closed")
    assert failed() == {"sync NEVER"}


@pytest.mark.parametrize("by_disconnect", [False, True])
def test_the_timeline_names_who_cancelled(hosted, site, by_disconnect):
    at, pull = Connected(site, hosted), hosted.open_pull(docs_loop.RENAMED)
    at.happen(pull)
    if by_disconnect:
        disconnect(at.runtime, at.row.id)
    else:
        cancel_run(at.runtime, watch_of(at, pull).id)
    moments = timeline_of(at.runtime, at.row.remote.key, pull.number).moments
    assert [one.actor for one in moments if one.what == "Docs follow-up cancelled"] == ["tester"]


def test_only_a_pending_proposal_says_what_approving_it_grants(hosted, site):
    at = Connected(site, hosted)
    gate = gate_of(at.runtime)
    at.happen(hosted.open_pull(docs_loop.RENAMED))
    (pending,) = gate.listed(kind="pull_open")
    both = (pending, gate.supersede(pending, "It is old."))
    assert ["also grants" in str(actions.describe(gate, one).notes) for one in both] == [
        True,
        False,
    ]
