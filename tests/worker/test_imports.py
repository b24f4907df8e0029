from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from byleave.bugs.answers.metrics import metrics
from byleave.bugs.binding import Binding
from byleave.bugs.filters import Filter
from byleave.bugs.importing import ImportOptions, import_files
from byleave.core.errors import ConflictError, InputError
from byleave.store import audit, uploads
from byleave.store.bugs.search import matching
from byleave.store.bugs.trackers import change_tracker, list_trackers
from byleave.store.tables.jobs import job_files
from byleave.worker.queue import requests as queue
from byleave.worker.queue.requests import new_job
from tests.support.queue import work_off
from tests.support.trackers import everything, saved

__all__ = ["saved"]


def export_of(count):
    return "Key,Summary,Status\n" + "".join(f"A-{n},Crash {n},Fixed\n" for n in range(count))


def pieces(runtime):
    with runtime.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(job_files))


def test_others_write_and_read_while_an_import_goes_on(each_database, saved, runtime):
    seen = []

    def meanwhile(progress):
        with runtime.database.write() as connection:
            found = connection.execute(matching(connection, runtime.scope, "crash")).all()
        seen.append((progress.stage, progress.read, progress.stored, len(found)))

    import_files(runtime, [saved(export_of(500))], ImportOptions(batch=300), meanwhile)
    assert seen == [
        ("reading", 500, 0, 0),
        ("storing", 500, 300, 300),
        ("storing", 500, 500, 500),
        ("done", 500, 500, 500),
    ]


def test_a_repeat_completes_an_import_that_was_cut_off(saved, runtime):
    def cut_off(_):
        raise KeyboardInterrupt

    export, options = saved(export_of(5)), ImportOptions(batch=2, binding=Binding(public=True))
    with pytest.raises(KeyboardInterrupt):
        import_files(runtime, [export], options, cut_off)
    with runtime.database.read() as connection:
        (tracker,) = list_trackers(connection, runtime.scope)
        assert audit.entries(connection, runtime.scope, 1)[0].outcome == "begun"
    assert (tracker.public, tracker.partial, "status" in tracker.fields) == (True, True, True)
    midway = metrics(runtime, Filter())
    assert midway.total == 2
    assert "was cut off" in midway.basis.notes[0]
    again = import_files(runtime, [export], options)
    assert (again.imported, again.unchanged, len(everything(runtime))) == (3, 2, 5)
    whole = metrics(runtime, Filter())
    assert whole.total == 5
    assert not any("was cut off" in note for note in whole.basis.notes)


def test_a_refusal_that_the_last_file_earns_stores_nothing_of_the_first(saved, runtime):
    last = saved(export_of(1))
    import_files(runtime, [last])
    with runtime.database.write() as connection:
        (synced,) = list_trackers(connection, runtime.scope)
        change_tracker(connection, runtime.scope, synced.id, sync={"kind": "github", "url": ""})
    with pytest.raises(InputError, match="is synced"):
        import_files(runtime, [saved("Key,Summary\nB-1,Hang\n", "first"), last])
    with runtime.database.read() as connection:
        assert [one.name for one in list_trackers(connection, runtime.scope)] == ["A"]


def test_a_job_shows_its_progress_and_warnings(each_database, site, saved, runtime):
    job = queue.submit(runtime, "import", {}, files=[saved(export_of(150))])
    assert (job.progress, pieces(runtime)) == (None, 1)
    work_off(site)
    progress = queue.status(runtime, job.id).progress
    assert (progress.stage, progress.read, progress.stored, progress.share) == ("done", 150, 150, 1)
    assert "no column gives created" in progress.warnings[-1]
    assert pieces(runtime) == 0


def test_an_upload_whose_job_never_came_is_dropped_in_time(saved, runtime):
    arriving, lost = (new_job(runtime, "import", {}) for _ in range(2))
    for job in (arriving, replace(lost, created_at=lost.created_at - timedelta(days=1))):
        uploads.add(runtime.database, job, 0, saved("a"))
    uploads.drop_unneeded(runtime.database)
    with runtime.database.read() as connection:
        assert [len([*uploads.pieces(connection, job)]) for job in (arriving, lost)] == [1, 0]


def test_a_failed_import_clears_when_a_file_of_that_name_is_imported(saved, site, runtime):
    def upload(text, name, **work):
        job = queue.submit(runtime, "import", work, files=[saved(text, name)])
        work_off(site)
        return job.id

    failed = upload("no export", "shop.csv")
    elsewhere = upload("no export", "shop.csv", repository="https://github.com/a/b")
    upload(export_of(2), "other.csv")
    assert queue.status(runtime, failed).state == "failed"
    upload(export_of(3), "shop.csv")
    cleared = queue.status(runtime, failed)
    assert (cleared.state, cleared.title) == ("cancelled", "import shop.csv")
    assert queue.status(runtime, elsewhere).state == "failed"


def test_a_cancelled_import_cannot_be_retried(saved, runtime):
    job = queue.submit(runtime, "import", {}, files=[saved(export_of(1))])
    queue.cancel(runtime, job.id)
    with pytest.raises(ConflictError, match="no longer kept"):
        queue.retry(runtime, job.id)
