"""Trackers' exports on the way in, and byleave's CSV on the way out."""

import csv
import io
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from byleave.bugs.cleaning import Cleaner
from byleave.core.bug import Bug
from byleave.core.errors import InputError
from byleave.core.settings import Settings
from byleave.core.settings.bugs import BugSettings
from byleave.guard.spreadsheet import csv_lines
from byleave.guard.terminal import printable
from byleave.trackers.exports.dates import parse_date
from byleave.trackers.exports.detect import read_export
from byleave.trackers.exports.files import Export
from byleave.trackers.exports.reading import Reading
from byleave.trackers.values import BadRecordError
from tests.support.damage import damaged_bytes, damaged_json

WHEN = "2023-07-20T15:25:00.000+0000"
PERSON = {"displayName": "Reporter", "login": "reporter"}
JIRA = {
    "key": "APP-1",
    "self": "https://example.com/rest/api/2/issue/1",
    "fields": {
        "summary": "Crash",
        "description": {"type": "doc", "content": [{"type": "text", "text": "Steps"}]},
        "status": {"name": "Closed", "statusCategory": {"key": "done"}},
        "created": WHEN,
        "labels": ["a"],
        "fixVersions": [{"name": "1.0", "released": True, "releaseDate": "2023-08-01"}],
        "sprint": {"name": "One", "state": "closed", "startDate": WHEN},
        "issuelinks": [{"type": {"name": "Blocks"}, "outwardIssue": {"key": "APP-2"}}],
        "comment": {"total": 2, "comments": [{"created": WHEN, "author": PERSON, "body": "Hm"}]},
    },
    "changelog": {
        "total": 1,
        "histories": [{"created": WHEN, "items": [{"field": "status", "toString": "Closed"}]}],
    },
}
GITHUB = {
    "number": 1,
    "html_url": "https://example.com/team/app/issues/1",
    "title": "Crash",
    "state": "closed",
    "user": PERSON,
    "created_at": WHEN,
    "labels": [{"name": "bug"}],
    "milestone": {"title": "1.0", "state": "closed", "due_on": WHEN},
    "comments": [{"created_at": WHEN, "user": PERSON, "body": "Duplicate of #2"}],
    "timeline": [
        {"event": "renamed", "created_at": WHEN, "rename": {"from": "Oops", "to": "Crash"}},
        {"type": "change_title", "created_at": WHEN, "old_title": "Oh", "new_title": "Oops"},
        {"event": "labeled", "created_at": WHEN, "label": {"name": "bug"}},
    ],
}
FILES = [
    json.dumps({"issues": [JIRA]}).encode(),
    (json.dumps(GITHUB) + "\n").encode() * 3,
    b"Summary,Issue key,Status,Created,Comment,Comment,Outward issue link (Blocks)\n"
    b'"Crash, again",APP-1,Closed,20/Jul/23 3:25 PM,20/Jul/23 4:00 PM;reporter;Hm,,APP-2\n',
    b"bug_id,short_desc,bug_status,opendate,keywords,dupe_of,comments\n"
    b'12,Crash,RESOLVED,2023-07-20 15:25:00 PDT,"a, b",11,3\n13,Hang,NEW,13/07/2023,,,0\n',
]
PIECES = [
    b'"',
    b",",
    b"\n",
    b"\0",
    b"[",
    b"{",
    b"}",
    b"\\ud800",
    b"1e999",
    "²".encode(),
    b"9" * 5000,
]
MOMENTS = st.datetimes(datetime(1971, 1, 1), datetime(2068, 1, 1), timezones=st.just(UTC)).map(  # noqa: DTZ001
    lambda moment: moment.replace(second=0, microsecond=0)
)
ZONES = st.sampled_from([-8, -3.5, 0, 5.75, 13]).map(lambda hours: timezone(timedelta(hours=hours)))
TITLES = st.text(st.sampled_from('ab é,;|"\t\n{[\\я'), max_size=12).map(lambda text: f"A{text}z")


def read(data):
    reading = Reading(BugSettings(), lambda _: None, lambda _: None)
    return [one.bug for one in read_export(Export("export", io.BytesIO(data), 10**9), reading)]


def assert_storable(bugs):
    """Each field has its declared type, and its text can be encoded."""
    cleaner = Cleaner(Settings(home=Path()))
    for bug in bugs:
        cleaner.clean(bug)
        assert msgspec.json.decode(msgspec.json.encode(bug), type=Bug) == bug


def table(*rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def every_form(title, at):
    yield json.dumps([{"key": "APP-7", "fields": {"summary": title, "created": at.isoformat()}}])
    yield json.dumps({"number": 7, "title": title, "created_at": at.isoformat()})
    jira_date = at.astimezone(UTC).strftime("%d/%b/%y %I:%M %p")
    yield table(["Summary", "Issue key", "Created"], [title, "APP-7", jira_date])
    yield table(["bug_id", "short_desc", "opendate"], [7, title, f"{at:%Y-%m-%d %H:%M:%S %z}"])
    yield "".join(csv_lines(["key", "title", "created"], [dict(key=7, title=title, created=at)]))  # noqa: C408


@given(TITLES, MOMENTS, ZONES)
def test_jira_github_bugzilla_and_our_own_csv_give_the_same_bug(title, at, zone):
    for text in every_form(title, at.astimezone(zone)):
        (bug,) = read(text.encode())
        assert (bug.native.removeprefix("APP-"), bug.title, bug.created) == ("7", title, at)


@pytest.mark.parametrize("issue", [JIRA, GITHUB], ids=["jira", "github"])
@given(st.data())
def test_an_issue_of_the_wrong_shape_costs_no_other_issue(issue, data):
    last = {"key": "APP-9", "fields": {}}
    bugs = read(json.dumps([data.draw(damaged_json(issue)), last]).encode())
    assert bugs[-1].native == "APP-9"
    assert_storable(bugs)


@given(damaged_bytes(st.sampled_from(FILES), PIECES))
def test_a_damaged_file_is_refused_or_gives_bugs_that_can_be_stored(data):
    with suppress(InputError):
        assert_storable(read(data))


DATE_PARTS = [*"0123456789-/.:+ TZ²٣年", "2023", "9999", "0001", "31", "24:00", "jul", "pm", "pst"]


@given(st.lists(st.sampled_from(DATE_PARTS), max_size=16).map("".join))
def test_a_date_is_refused_or_in_utc(text):
    with suppress(BadRecordError):
        moment = parse_date(text, "day-first")
        assert moment is None or moment.utcoffset() == timedelta()


CELLS = st.text(st.sampled_from("=+-@＝ \t\r\n\x1b\"',;a") | st.characters(), max_size=8)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=4))
def test_our_csv_keeps_every_cell_in_its_place_and_makes_no_formula(rows):
    text = "".join(csv_lines(["a", "b"], ({"a": a, "b": b} for a, b in rows)))
    _, *found = csv.reader(io.StringIO(text, newline=""))
    for row, cells in zip(rows, found, strict=True):
        for value, cell in zip(row, cells, strict=True):
            assert cell in (printable(value), f"'{printable(value)}")
            assert not cell.lstrip().startswith(("=", "+", "-", "@"))


@pytest.mark.parametrize("core", ["", "1"])
def test_json_may_be_nested_100_levels_and_no_more(core):
    def nested(levels):
        return f'{{"key":"A-1","fields":{{"x":{"[" * (levels - 2)}{core}{"]" * (levels - 2)}}}}}'

    assert len(read(nested(100).encode())) == 1
    with pytest.raises(InputError, match="over 100 levels"):
        read(nested(101).encode())
