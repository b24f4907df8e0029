"""Records from JSON, each told by its own shape."""

from collections.abc import Iterator, Mapping
from typing import Any

from byleave.core.bug import Record
from byleave.core.errors import InputError
from byleave.core.text import plural, shorten
from byleave.trackers.exports.files import Export
from byleave.trackers.exports.json_stream import BrokenLine, JsonStream
from byleave.trackers.exports.reading import Reading
from byleave.trackers.hosted import issue as hosted
from byleave.trackers.jira import issue as jira
from byleave.trackers.values import MALFORMED, BadRecordError, NotABugError

_MAX_BAD_AT_START = 1000
_ONLY_IN_TABLES = ("key", "category", "comments", "ignore")


def read_json(export: Export, reading: Reading) -> Iterator[Record]:
    stream = JsonStream(export.text(), export.name)
    labels = {label.lower(): meaning for label, meaning in reading.settings.labels.items()}
    mapped = {k: ours for k, ours in reading.mapping.items() if ours not in _ONLY_IN_TABLES}
    names, custom, good, missing = stream.names, mapped, False, 0
    for count, (line, item) in enumerate(stream, 1):
        if stream.names is not names:
            names, custom = stream.names, jira.custom_fields(stream.names) | mapped
        where = f"line {line}" if line >= count else f"line {line}, record {count}"
        try:
            record = _record(export, item, custom, labels)
        except NotABugError as error:
            reading.left_out[str(error)] += 1
        except BadRecordError as error:
            reading.skip(f"{where}: {error}")
        except MALFORMED:
            reading.skip(f"{where}: one of its fields has a shape that the tracker never gives")
        else:
            record.where, good = where, True
            missing += jira.comments_missing(item)
            yield record
        if count > _MAX_BAD_AT_START + reading.left_out.total() and not good:
            return
    if missing:
        reading.warn(f"it leaves out {plural(missing, 'comment')}, which no figure counts")


def _record(
    export: Export, item: Any, custom: Mapping[str, str], labels: Mapping[str, str]
) -> Record:
    if not isinstance(item, dict):
        raise BadRecordError(f"it is not {'JSON' if isinstance(item, BrokenLine) else 'an object'}")
    if "fields" in item:
        names = item.get("names")
        own = jira.custom_fields(names) if isinstance(names, dict) else {}
        return jira.record_of(item, {**own, **custom})
    if "number" in item:
        return hosted.record_of(item, labels)
    if said := item.get("errorMessages") or ("documentation_url" in item and item.get("message")):
        raise InputError(
            f"{export.name} holds an error ({shorten(str(said), 200)}) in place of issues; "
            "export it again."
        )
    raise BadRecordError("it has neither Jira's `fields` nor GitHub's `number`")
