"""A process at work: it runs DBOS's queues and schedule, and recovers the work of silent peers."""

import logging
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from typing import Any

from byleave.accounts.site import Site
from byleave.core.errors import UnavailableError
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.inbox import senders
from byleave.store import jobs
from byleave.worker.queue.attempt import Outcome, explain, release, try_job
from byleave.worker.queue.engine import APPLICATION, VERSION, enqueue, import_dbos, open_engine
from byleave.worker.queue.kinds import ACTOR
from byleave.worker.queue.schedule import Schedule

_log = logging.getLogger(__name__)

_CHORES_AT_ONCE = 4
_POLL_SECONDS = 0.2
_TIDY_SECONDS = 60
_ACTIVE = ["DELAYED", "ENQUEUED", "PENDING"]
_FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_ONE_A_PROCESS = threading.Lock()


@contextmanager
def working(site: Site, *, eager: bool = False) -> Iterator[None]:
    """Works in threads until the block ends. Unless `eager`, DBOS starts in the background."""
    runtime = site.bookkeeping(Scope(DEFAULT_ORG, ACTOR))
    with senders.register(runtime) as name, ExitStack() as stack:
        worker = Worker(site, name)
        stack.callback(worker.stop)
        if eager:
            worker.launch()
        worker.start()
        yield


def look_for_work() -> None:
    """Has this process poll its queues now. One that is still starting is about to anyway."""
    dbos = import_dbos()
    with suppress(dbos.error.DBOSException):
        for queue in ("runs", "chores"):
            dbos.DBOS.wake_queue(queue)


class Worker:
    def __init__(self, site: Site, name: str) -> None:
        self._site, self._name, self._options = site, name, site.settings.queue
        self._engine = open_engine(site.database.url, self._options.silence_seconds)
        self._dbos: Any = None
        self._held: set[str] = set()
        """The workflows that are trying a job here."""
        self._unsaved: dict[str, Outcome] = {}
        self._launching, self._stopped = threading.Lock(), threading.Event()
        self._schedule = Schedule(site, {self._tidy: _TIDY_SECONDS})
        self._threads = [
            threading.Thread(None, self._each_second, "byleave-queue", (duty,), daemon=True)
            for duty in (self._watch, self._schedule.queue_for_proposals)
        ]
        self._last_beat = self._steady_since = time.monotonic()

    def launch(self) -> None:
        with self._launching:
            if self._stopped.is_set():
                return
            dbos = import_dbos()
            if not _ONE_A_PROCESS.acquire(blocking=False):
                raise UnavailableError("This process works on another queue; start a second one.")
            self._dbos = dbos.DBOS
            try:
                self._register(dbos.WorkflowSerializationFormat.PORTABLE)
            except BaseException:
                self._destroy(0)
                raise

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Jobs that do not finish in time go back to the queue, with their checkpoints."""
        self._schedule.stopping.set()
        with self._launching:
            if self._dbos:
                self._destroy(math.ceil(self._options.stop_seconds) if self._held else 0)
            self._stopped.set()
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join(timeout=10)
        if held := self._held.copy():
            with suppress(UnavailableError), self._site.database.contested() as connection:
                for job in jobs.jobs_anywhere(connection, ["running"]):
                    if job.holder in held:
                        release(connection, job, state="queued", error="Its worker was shut down.")

    def _register(self, portable: object) -> None:
        dbos, schedule = self._dbos, self._schedule
        dbos(
            config={
                "name": APPLICATION,
                "application_version": VERSION,
                "executor_id": self._name,
                "system_database_url": self._engine.url.render_as_string(),
                "system_database_engine": self._engine,
                "enable_otlp": False,
                "use_listen_notify": False,
                "log_level": "CRITICAL",
            }
        )
        # These retries wait for a database that is away. A job's own tries are delayed
        # workflows, since a step keeps its place in the queue while it sleeps.
        work = dbos.step(
            name="try",
            retries_allowed=True,
            max_attempts=sys.maxsize,
            backoff_rate=1,
            should_retry=lambda _: not self._stopped.is_set(),
        )(lambda job, revision: self._work(job, revision, dbos.workflow_id))
        run_due = dbos.step(name="duties")(lambda at: schedule.tick(at))

        def job(job: str, revision: int) -> None:
            work(job, revision)

        def tick(at: datetime | None, _: object) -> None:
            run_due(at and at.timestamp())

        dbos.workflow(name="job", serialization_type=portable)(job)
        ticking = dbos.workflow(name="tick", serialization_type=portable)(tick)
        dbos.launch()
        # Each organisation is a partition, and DBOS gives a free place to one at random.
        for queue, width in (("runs", self._options.concurrency), ("chores", _CHORES_AT_ONCE)):
            dbos.register_queue(
                queue,
                worker_concurrency=width,
                partition_worker_concurrency=width,
                polling_interval_sec=_POLL_SECONDS,
                on_conflict="always_update",
            )
        # On a bounded queue, since every tick that was missed while asleep is fired at once.
        dbos.apply_schedules(
            [
                {
                    "schedule_name": "tick",
                    "workflow_fn": ticking,
                    "schedule": schedule.cron,
                    "queue_name": "chores",
                    "queue_partition_key": "*",
                }
            ]
        )
        dbos.start_workflow(ticking, None, None)

    def _work(self, job: str, revision: int, workflow: str) -> None:
        self._held.add(workflow)
        try:
            try_job(self._site, job, revision, workflow, self._unsaved)
        finally:
            self._held.discard(workflow)

    def _each_second(self, duty: Callable[[], None]) -> None:
        pause, logged = 0.1, ""
        while not self._stopped.wait(pause):
            try:
                pause = 1
                duty()
                logged = ""
            except Exception as error:  # noqa: BLE001 - it is logged, and tried again
                cause = explain(error, self._site.settings)
                if cause != logged and not self._schedule.stopping.is_set():
                    _log.warning("The queue is held up: %s", cause)
                logged = cause

    def _watch(self) -> None:
        """DBOS cannot tell a dead process from a busy one, so each touches its own workflows."""
        if not self._dbos:
            self.launch()
        pending, half = self._workflows(status="PENDING"), self._options.silence_seconds / 2
        for workflow in pending:
            if workflow.executor_id == self._name:
                self._dbos.update_workflow_attributes(workflow.workflow_id, None)
        # Peers were silent too while the database was away, or this machine asleep.
        if (clock := time.monotonic()) - self._last_beat > half:
            self._steady_since = clock
        self._last_beat = clock
        self._recover(pending, trust_silence=clock - self._steady_since > half)

    def _recover(self, pending: list[Any], *, trust_silence: bool) -> None:
        runtime = self._site.bookkeeping(Scope(DEFAULT_ORG, ACTOR))
        cutoff = (time.time() - self._options.silence_seconds) * 1000
        heard = {one.executor_id for one in pending if one.updated_at > cutoff or not trust_silence}
        for peer in {one.executor_id for one in pending} - {self._name}:
            if peer not in heard or senders.liveness(runtime, peer) == "dead":
                _log.warning("Taking over from the worker %s, which is gone.", peer)
                self._dbos.recover_workflows([peer])

    def _tidy(self) -> None:
        """Queues the open jobs that DBOS lacks, as after a restore, and drops its finished rows."""
        with self._site.database.read() as connection:
            unfinished = jobs.jobs_anywhere(connection, jobs.OPEN)
        active = {one.workflow_id for one in self._workflows(status=_ACTIVE)}
        queued = {workflow.rpartition(":")[0] for workflow in active}
        for job in reversed(unfinished):
            if job.holder not in active and f"{job.id}:{job.revision}" not in queued:
                with self._site.database.contested() as connection:
                    if job.state == "running":
                        release(connection, job, state="queued", error="Its worker is gone.")
                    else:
                        enqueue(connection, job)
        if finished := self._workflows(status=_FINISHED, limit=5000):
            self._dbos.delete_workflows([one.workflow_id for one in finished])

    def _workflows(self, **wanted: object) -> list[Any]:
        return list(self._dbos.list_workflows(load_input=False, load_output=False, **wanted))

    def _destroy(self, patience: int) -> None:
        self._dbos.destroy(destroy_registry=True, workflow_completion_timeout_sec=patience)
        self._dbos = None
        self._engine.dispose()
        _ONE_A_PROCESS.release()
