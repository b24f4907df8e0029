"""Loading exports: all of the files, or nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from byleave.bugs.loading import Loaded, Loader
from byleave.core.bug import Record, Source, url_safe
from byleave.core.errors import InputError
from byleave.core.text import plural
from byleave.guard.secrets import mask
from byleave.jobs.bugs.binding import Binding, bind
from byleave.jobs.runtime import Runtime
from byleave.store import audit
from byleave.trackers.exports.detect import read_export
from byleave.trackers.exports.files import Export, open_export
from byleave.trackers.exports.reading import DateOrder, Reading

Progress = Callable[[str, int, float], None]
"""Takes a file's name, the records read and the share of the file that they are."""

_SUFFIXES = (".gz", ".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".xlsx")
_PROGRESS_EVERY = 500


@dataclass(frozen=True)
class ImportOptions:
    tracker: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    overwrite: bool = False
    binding: Binding = field(default_factory=Binding)


def import_files(
    runtime: Runtime,
    paths: Sequence[Path],
    options: ImportOptions | None = None,
    progress: Progress = lambda *_: None,
) -> Loaded:
    options, result = options or ImportOptions(), Loaded()
    if options.tracker is not None and url_safe(options.tracker) != (options.tracker or None):
        raise InputError(
            f"{options.tracker!r} cannot name a tracker; use letters, digits, . _ and -."
        )
    with runtime.database.write() as connection:
        loader = Loader(connection, runtime.scope, runtime.settings, result, options.overwrite)
        for path in paths:
            with open_export(path, runtime.settings.bugs.max_megabytes * 1_000_000) as export:
                loader.load(_File(runtime, export, options, result, loader).records(progress))
        bind(connection, runtime, loader.finish(), options.binding)
        record_load(connection, runtime, "bugs.import", result)
    if options.tracker and options.tracker.lower() not in map(str.lower, result.trackers):
        named = ", ".join(result.trackers)
        result.warn(f"--tracker was not needed, since the data names its tracker: {named}.")
    return result


def record_load(connection: Connection, runtime: Runtime, action: str, result: Loaded) -> None:
    counts = {name: value for name, value in vars(result).items() if isinstance(value, int)}
    event = audit.Event(action, ", ".join(result.trackers), details=counts)
    audit.record(connection, runtime.scope, event)


class _File:
    def __init__(
        self,
        runtime: Runtime,
        export: Export,
        options: ImportOptions,
        result: Loaded,
        loader: Loader,
    ) -> None:
        self._export, self._result, self._loader = export, result, loader
        self._name = options.tracker or _stem(export.name)
        self._problem = ""
        self._reading = Reading(
            runtime.settings.bugs, self._warn, self._skip, options.mapping, options.date_order
        )

    def records(self, progress: Progress) -> Iterator[Record]:
        export = self._export
        # Hashes take half the memory of the keys.
        seen: set[int] = set()
        uncategorised: set[str] = set()
        for record in read_export(export, self._reading):
            if not record.source.name:
                record.source = Source(record.source.kind, self._name)
            tracker = self._loader.tracker(record.source)
            if tracker.sync:
                raise InputError(
                    f"The tracker {tracker.name} is synced, so an export could only set it back; "
                    "run `byleave bugs sync`."
                )
            identity = hash((tracker.id, record.bug.native))
            if identity in seen:
                self._warn(f"{record.where}: {record.bug.native} comes twice; it is stored once")
            seen.add(identity)
            if record.bug.status and record.bug.open is None:
                uncategorised.add(record.bug.status)
            if len(seen) % _PROGRESS_EVERY == 0:
                progress(export.name, len(seen), export.share_read)
            yield record
        if self._problem and not seen:
            raise InputError(
                f"{export.name} holds no issue that can be read ({self._problem}); give an export "
                "from Jira, GitHub or Bugzilla."
            )
        for what, count in self._reading.left_out.items():
            self._result.skipped += count
            self._warn(f"left out {plural(count, what)}")
        for status in sorted(filter(self._loader.vocabulary.is_doubtful, uncategorised)):
            self._warn(
                f"the status {status!r} counts as open; if it is not, add it to done_statuses "
                "under [bugs] in config.toml and import again"
            )
        if not seen:
            self._warn("it holds no issues")

    def _warn(self, message: str) -> None:
        self._result.warn(f"{self._export.name}: {mask(message)}.")

    def _skip(self, message: str) -> None:
        self._problem = self._problem or message
        self._result.skipped += 1
        self._warn(f"{message}, so it was skipped")


def _stem(name: str) -> str:
    path = Path(name)
    while path.suffix.lower() in _SUFFIXES:
        path = Path(path.stem)
    return path.name
