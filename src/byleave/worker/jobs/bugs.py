"""Imports and syncs as jobs. Both are safe to repeat."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import cast

from byleave.bugs.binding import Binding
from byleave.bugs.importing import ImportOptions, import_files
from byleave.bugs.loading import Loaded
from byleave.bugs.syncing import Synced, Wanted, sync
from byleave.core.errors import InputError, UnavailableError
from byleave.runs.runtime import Runtime
from byleave.store import uploads
from byleave.store.jobs import JobProgress
from byleave.trackers.exports.reading import DateOrder
from byleave.worker.queue.attempt import Attempt
from byleave.worker.queue.kinds import ImportWork, SyncWork

_BATCH = 100
"""Fewer than at the command line, since webhooks wait meanwhile."""


def import_exports(attempt: Attempt, work: ImportWork) -> Loaded:
    runtime, order = _narrowed(attempt), cast(DateOrder | None, work.date_order)
    binding = Binding(work.repository)
    options = ImportOptions(work.tracker, work.mapping, order, work.overwrite, binding, _BATCH)
    with tempfile.TemporaryDirectory(prefix="upload-", dir=runtime.settings.home) as folder:
        try:
            return import_files(runtime, _unpack(attempt, Path(folder)), options, attempt.report)
        except InputError as error:
            # Another try would end the same way, and an export is not masked.
            uploads.drop(runtime.database, attempt.job.id)
            raise InputError(str(error).replace(folder, "")) from error


def sync_trackers(attempt: Attempt, work: SyncWork) -> Synced:
    wanted = Wanted(work.project, work.jql, work.restricted) if work.project or work.jql else None
    count = 0

    def report(_: str, listed: int) -> None:
        nonlocal count
        count = listed
        attempt.report(JobProgress("storing", count, count, None))

    result = sync(_narrowed(attempt), wanted, full=work.full, progress=report)
    if not result.complete:
        raise UnavailableError(result.warnings[0])
    attempt.report(JobProgress("done", count, count, 1, tuple(result.warnings)))
    return result


def _narrowed(attempt: Attempt) -> Runtime:
    return replace(attempt.runtime, scope=attempt.runtime.scope.narrowed(attempt.job.repository))


def _unpack(attempt: Attempt, folder: Path) -> list[Path]:
    paths: dict[int, Path] = {}
    with attempt.runtime.database.read() as connection:
        for number, name, data in uploads.pieces(connection, attempt.job):
            path = paths.setdefault(number, folder / str(number) / name)
            path.parent.mkdir(exist_ok=True)
            with path.open("ab") as file:
                file.write(data)
    if not paths:
        raise InputError("The upload is no longer kept; upload it again.")
    return list(paths.values())
