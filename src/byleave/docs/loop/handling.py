"""The one way in for an event, whether it was polled or delivered."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import msgspec
from sqlalchemy.exc import IntegrityError

from byleave.core.errors import ByleaveError, ConflictError, NotFoundError
from byleave.core.identity import new_id, now
from byleave.core.pull import OWN_BRANCHES, PullRequest, Remote
from byleave.docs.drafting.progress import Progress, Watcher
from byleave.docs.loop.case import Case, Happening, Options
from byleave.docs.loop.events import next_event
from byleave.forges.connect import open_reader
from byleave.forges.reader import ForgeReader
from byleave.inbox.gate import gate_of
from byleave.runs.drive import RunInterruptedError, drive, run_while_held
from byleave.runs.lease import Lease, new_lease, take_lease
from byleave.runs.runtime import Runtime
from byleave.store.docs_pulls import DocsPull, add_docs_pull, change_docs_pull, list_docs_pulls
from byleave.store.runs import OPEN, Run, find_run

KIND = "docs-loop"
BUSY = "another process is working on it"


def handle_event(
    runtime: Runtime,
    reader: ForgeReader,
    number: int,
    options: Options,
    progress: Progress,
    listed: PullRequest | None = None,
) -> list[Happening]:
    """Something may have happened on that pull request, a source or one of byleave's own.

    What it was is read from the forge, so a lost, late or repeated delivery does no harm.
    `listed` is the pull request, if the caller has just read it.
    """
    gate_of(runtime).require_writer(reader.remote.key)
    row = _row_for(runtime, reader, number, options, listed)
    if row is None:
        return []
    case = Case(runtime, reader, row, options, progress)
    source = listed if number == row.source else None
    try:
        if options.dry_run:
            _dry_run(case)
        elif _is_due(case, source):
            with _leased(case) as lease:
                if lease:
                    drive(lease, lambda: _advance(case, lease))
    except RunInterruptedError:
        raise
    except ByleaveError as error:
        case.tell("stopped", error=case.gate.masked(str(error)))
    return case.happenings


def resume_run(lease: Lease, watcher: Watcher) -> list[Happening]:
    runtime, remote = lease.runtime, msgspec.convert(lease.given(), Remote)
    with open_reader(remote, runtime.settings, runtime.scope) as reader:
        for row in rows_of(runtime, run=lease.run):
            case = Case(runtime, reader, row, Options(), watcher.progress)
            _advance(case, lease)
            for one in case.happenings:
                watcher.progress(f"{one.what}: {one.error}" if one.error else one.what)
            return case.happenings
    lease.stop("cancelled")
    return []


def rows_of(runtime: Runtime, **equal: object) -> list[DocsPull]:
    with runtime.database.read() as connection:
        return list_docs_pulls(connection, runtime.scope, **equal)


def is_own(pull: PullRequest) -> bool:
    return pull.head_branch.startswith(OWN_BRANCHES) and not pull.from_fork


def _row_for(
    runtime: Runtime, reader: ForgeReader, number: int, options: Options, listed: PullRequest | None
) -> DocsPull | None:
    key = reader.remote.key
    rows = rows_of(runtime, repository=key, source=number)
    old = next(iter(rows or rows_of(runtime, repository=key, number=number)), None)
    if old and old.state == "following":
        return replace(old, followed="") if options.draft else old
    if old and (old.source != number or not (options.draft or old.state == "unneeded")):
        return None
    pull = listed or reader.pull(number)
    if is_own(pull) or pull.state == "closed":
        return None
    if old and pull.state != "open" and not options.draft:
        return None
    new = DocsPull(key, number, reader.remote.pull_url(number), new_id(), now())
    if options.dry_run:
        return new
    with suppress(IntegrityError), runtime.database.write() as connection:
        if old:
            change_docs_pull(connection, runtime.scope, old, **vars(new))
        else:
            add_docs_pull(connection, runtime.scope, new)
    return rows_of(runtime, repository=key, source=number)[0]


def _run_of(case: Case) -> Run | None:
    with suppress(NotFoundError), case.runtime.database.read() as connection:
        return find_run(connection, case.runtime.scope, case.row.run)
    return None


def _is_due(case: Case, listed: PullRequest | None) -> bool:
    """A look that finds nothing neither wakes the graph nor imports it."""
    run = _run_of(case)
    if run is None or run.state != "waiting":
        return True
    case.read(listed)
    closing = any(one.draft.close and one.draft.source for one in case.unsettled)
    return (closing and case.source.state != "closed") or next_event(case) is not None


@contextmanager
def _leased(case: Case) -> Iterator[Lease | None]:
    """None if the run is somebody else's, or was cancelled."""
    runtime, run = case.runtime, _run_of(case)
    if run and run.state not in OPEN:
        # A run that failed is followed by another, which reads the same rows.
        changes = {"state": "cancelled"} if run.state == "cancelled" else {"run": new_id()}
        with runtime.database.write() as connection:
            change_docs_pull(connection, runtime.scope, case.row, **changes)
        _reload(case)
        run = _run_of(case)
    if case.row.state != "following":
        yield None
        return
    with ExitStack() as stack:
        lease = None
        try:
            if run:
                lease = stack.enter_context(take_lease(runtime, run.id))
            else:
                fresh = stack.enter_context(new_lease(runtime, case.row.run))
                title = f"the docs of {case.remote.owner}/{case.remote.name}#{case.row.source}"
                fresh.start(KIND, case.remote.key, title, case.remote, case.row.source)
                lease = fresh
        except (ConflictError, IntegrityError):
            case.tell(BUSY)
        yield lease


def _reload(case: Case) -> None:
    row = rows_of(case.runtime, repository=case.row.repository, source=case.row.source)[0]
    case.row = replace(row, followed="") if case.options.draft else row


def _advance(case: Case, lease: Lease) -> None:
    from byleave.docs.agent.loop import loop_graph
    from byleave.docs.loop.steps import Steps
    from byleave.runs.graphs import advance

    _reload(case)
    case.lease = lease
    run_while_held(lease, advance(lease, loop_graph(Steps(case)), {"due": "look"}))
    result = {"outcome": case.row.state, "source": case.row.source_url, "pull": case.url}
    lease.stop("waiting" if case.row.state == "following" else "done", result)


def _dry_run(case: Case) -> None:
    from byleave.docs.loop.steps import Steps

    steps = Steps(case)
    while (step := steps.look()) != "wait" and step != "over":
        steps.act(step)
