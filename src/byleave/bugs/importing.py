"""Loading exports.

Every file is read to its end before anything is stored, so a bad one changes nothing. The bugs
are then stored in short transactions, between which others can write.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection

from byleave.bugs.binding import Binding, bind, require_known_readers, require_tracker_name
from byleave.bugs.loading import BATCH, Batch, Loaded, Loader
from byleave.bugs.meanings import meanings_of
from byleave.bugs.recognising import Recogniser
from byleave.bugs.spool import Spool, open_spool
from byleave.core.bug import Record, Source, Tracker
from byleave.core.errors import InputError
from byleave.core.identity import now
from byleave.core.progress import stage
from byleave.core.text import plural, shorten
from byleave.guard.secrets import mask
from byleave.runs.runtime import Runtime
from byleave.store import audit
from byleave.store.bugs.search import add_to_index
from byleave.store.bugs.write import refresh_statistics
from byleave.store.jobs import JobProgress, Stage
from byleave.trackers.exports.detect import date_orders, read_export
from byleave.trackers.exports.files import Export, open_export
from byleave.trackers.exports.reading import DateOrder, DateStyle, Reading

Progress = Callable[[JobProgress], None]

_SUFFIXES = (".gz", ".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".xlsx")
_PROGRESS_EVERY = 500
_MANY = 1000
_GAP_SECONDS = 0.004
"""Long enough for a writer in another process to get in."""


@dataclass(frozen=True)
class ImportOptions:
    tracker: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    overwrite: bool = False
    binding: Binding = field(default_factory=Binding)
    batch: int = BATCH
    """Bugs in one transaction. Fewer keep others waiting less, and take longer in all."""


def import_files(
    runtime: Runtime,
    paths: Sequence[Path],
    options: ImportOptions | None = None,
    progress: Progress = lambda _: None,
) -> Loaded:
    options, result = options or ImportOptions(), Loaded()
    if options.tracker is not None:
        require_tracker_name(options.tracker)
    loader = Loader(runtime.scope, runtime.settings, result, options.overwrite)
    pages = _Pages(runtime, paths, options)
    recogniser = Recogniser(runtime, options.tracker, options.overwrite, len(paths) > 1)
    files: list[_File] = []
    with open_spool(runtime.settings.home) as spool, stage("Reading") as shown:

        def tell(step: Stage, stored: int, share: float) -> None:
            shown.words = f"{step.title()}: {plural(stored or spool.count, 'issue')}, {share:.0%}"
            progress(JobProgress(step, spool.count, stored, share, tuple(result.warnings)))

        for number, path in enumerate(paths):
            with pages.open(path) as export:
                files.append(_File(pages, path, export, options, result, loader))
                for record in files[-1].records(recogniser):
                    spool.add(record)
                    if spool.count % _PROGRESS_EVERY == 0:
                        tell("reading", 0, (number + export.share_read) / len(paths))
        _open_trackers(runtime, loader, files, options.binding)
        for stored in _store(
            runtime, loader, loader.batches(_placed(spool, files, result), options.batch)
        ):
            tell("storing", stored, stored / spool.count)
    with runtime.database.write() as connection:
        loaded = loader.finish(connection)
        record_load(connection, runtime, "bugs.import", result)
    if result.imported + result.updated >= _MANY:
        with runtime.database.write() as connection:
            refresh_statistics(connection)
    _explain(runtime, loader, loaded, result)
    if options.tracker and options.tracker.lower() not in map(str.lower, result.trackers):
        named = ", ".join(result.trackers)
        result.warn(f"--tracker was not needed, since the data names its tracker: {named}.")
    tell("done", spool.count, 1)
    return result


def record_load(connection: Connection, runtime: Runtime, action: str, result: Loaded) -> None:
    counts = {name: value for name, value in vars(result).items() if isinstance(value, int)}
    event = audit.Event(action, ", ".join(result.trackers), details=counts)
    audit.record(connection, runtime.scope, event)


def _placed(spool: Spool, files: list["_File"], result: Loaded) -> Iterator[Record]:
    """The records, each with the source that was decided for it.

    Where two files give a bug's status, the one whose data ends later counts.
    """
    records = iter(spool)
    latest: dict[int, datetime] = {}
    for file in files:
        for record in islice(records, file.count):
            record.source = file.sources[record.source]
            if len(files) > 1 and file.ends and "status" in record.given and not record.bug.updated:
                identity = hash((record.source, record.bug.native))
                latest[identity] = max(latest.get(identity, file.ends), file.ends)
                if latest[identity] > file.ends:
                    result.skipped += 1
                    result.warn(f"{record.bug.native} is taken from the newer of two files.")
                    continue
            yield record


def _explain(runtime: Runtime, loader: Loader, trackers: list[Tracker], result: Loaded) -> None:
    for tracker in trackers:
        with runtime.database.read() as connection:
            meanings = meanings_of(connection, runtime, tracker)
        result.read_as += meanings
        types = {one.meaning: one.names for one in meanings if one.field == "type"}
        if types and not any(map(loader.vocabulary.is_bug, types.get("bug", ()))):
            taken = shorten(", ".join(types.get("bug", ())), 200)
            result.warn(
                f"{tracker.name} has no type that is known as a bug, so figures cover "
                f"{taken or 'none of it without --type all'}; name yours in bug_types under "
                "[bugs] in config.toml and import again."
            )


def _open_trackers(
    runtime: Runtime, loader: Loader, files: list["_File"], binding: Binding
) -> None:
    """All that can still refuse the import. A binding limits who reads, so it comes first."""
    with runtime.database.write() as connection:
        sources = [(source, file) for file in files for source in file.sources.values()]
        trackers = loader.trackers(connection, (source for source, _ in sources))
        for source, file in sources:
            loader.expect(source, file.ends, file.unread)
        if synced := next((one for one in trackers if one.sync), None):
            raise InputError(
                f"The tracker {synced.name} is synced, so an export could only set it back; "
                "run `byleave bugs sync`."
            )
        if local := next((one for one in trackers if one.kind == "local"), None):
            raise InputError(
                f"The tracker {local.name} holds the bugs filed in byleave, whose keys an export "
                "could take; give --tracker another name."
            )
        require_known_readers(connection, runtime.scope, trackers, binding)
        bind(connection, runtime, trackers, binding)
        # What is stored before a crash must be in the log too.
        names = ", ".join(one.name for one in trackers)
        read = sum(file.count for file in files)
        begun = audit.Event("bugs.import", names, "begun", details={"read": read})
        audit.record(connection, runtime.scope, begun)


def _store(runtime: Runtime, loader: Loader, batches: Iterator[Batch]) -> Iterator[int]:
    """Gives the number of records dealt with, after each transaction."""

    def prepare_next() -> Batch | None:
        if batch := next(batches, None):
            with runtime.database.read() as connection:
                loader.prepare(connection, batch)
        return batch

    done, batch = 0, prepare_next()
    with ThreadPoolExecutor(1) as aside:
        while batch:
            with runtime.database.write() as connection:
                ids = loader.store(connection, batch)
                # SQLite indexes and commits without Python's lock, so this costs no time.
                coming = aside.submit(prepare_next)
                add_to_index(connection, ids)
            time.sleep(_GAP_SECONDS)
            done += len(batch.records)
            yield done
            batch = coming.result()


class _Pages:
    """The files of one import."""

    def __init__(self, runtime: Runtime, paths: Sequence[Path], options: ImportOptions) -> None:
        self._settings, self._paths, self._options = runtime.settings.bugs, paths, options

    def open(self, path: Path) -> AbstractContextManager[Export]:
        return open_export(path, self._settings.max_megabytes * 1_000_000)

    def reading(
        self, path: Path, warn: Callable[[str], None], skip: Callable[[str], None]
    ) -> Reading:
        options = self._options
        given = (options.mapping, options.date_order, self._order, options.tracker or str(path))
        return Reading(self._settings, warn, skip, *given)

    def _order(self, style: DateStyle) -> DateOrder | None:
        orders = self._orders.get(style, set())
        return next(iter(orders)) if len(orders) == 1 else None

    @cached_property
    def _orders(self) -> dict[DateStyle, set[DateOrder]]:
        found: dict[DateStyle, set[DateOrder]] = {}
        # A pipe can be read only once.
        for path in (one for one in self._paths if str(one) != "-" and one.is_file()):
            quietly = self.reading(path, lambda _: None, lambda _: None)
            with self.open(path) as export:
                for style, orders in date_orders(export, quietly):
                    found.setdefault(style, set()).update(orders)
        return found


class _File:
    def __init__(
        self,
        pages: _Pages,
        path: Path,
        export: Export,
        options: ImportOptions,
        result: Loaded,
        loader: Loader,
    ) -> None:
        self._export, self._result, self._loader = export, result, loader
        self._name = options.tracker or _stem(export.name)
        self._problem = ""
        self._reading = pages.reading(path, self._warn, self._skip)
        self.count = self.unread = 0
        self.ends: datetime | None = None
        self.sources: dict[Source, Source] = {}
        """For each that its records name, the one that they are stored under."""

    def records(self, recogniser: Recogniser) -> Iterator[Record]:
        export, future = self._export, now() + timedelta(days=1)
        # Hashes take half the memory of the keys.
        seen: set[int] = set()
        for record in read_export(export, self._reading):
            bug = record.bug
            identity = hash((record.source, bug.native))
            if identity in seen:
                self._warn(f"{record.where}: {bug.native} comes twice; it is stored once")
            seen.add(identity)
            for problem in record.problems:
                self._warn(f"{record.where}: {problem}")
            for moment in (bug.created, bug.updated, bug.resolved):
                if moment and (not self.ends or moment > self.ends) and moment < future:
                    self.ends = moment
            recogniser.add(record)
            self.count += 1
            yield record
        if self._problem and not seen:
            raise InputError(
                f"{export.name} holds no issue that can be read ({self._problem}); give a bug "
                "tracker's export."
            )
        for what, count in self._reading.left_out.items():
            self._result.skipped += count
            self._warn(f"left out {plural(count, what)}")
        self.sources = recogniser.decide(export.name, self._name_for, self._warn)
        unused = [*self._result.unused_columns, *map(mask, self._reading.unused)]
        self._result.unused_columns = list(dict.fromkeys(unused))
        if not seen:
            self._warn("it holds no issues")

    def _name_for(self, source: Source) -> str:
        return self._loader.name_for(source.name or self._name)

    def _warn(self, message: str) -> None:
        self._result.warn(f"{self._export.name}: {mask(message)}.")

    def _skip(self, message: str) -> None:
        self._problem = self._problem or message
        self._result.skipped += 1
        self.unread += 1
        self._warn(f"{message}, so it was skipped")


def _stem(name: str) -> str:
    path = Path(name)
    while path.suffix.lower() in _SUFFIXES:
        path = Path(path.stem)
    return path.name
