"""Figures are worked out once, and never outlive their data or leave their scope."""

from contextlib import closing
from dataclasses import replace

import pytest

from byleave.bugs.answers.cache import RevisionCache, trackers_of
from byleave.bugs.answers.metrics import metrics
from byleave.bugs.answers.sheet import sheet_of
from byleave.bugs.filters import Filter
from byleave.store.bugs.trackers import change_tracker, list_trackers
from byleave.store.bugs.write import remove_bugs
from byleave.store.database import Database
from tests.support.sample_bugs import ISSUES, issue


def test_a_figure_is_kept_until_its_tracker_changes(load):
    runtime = load()
    first = metrics(runtime, Filter())
    assert metrics(runtime, Filter()) is first
    assert metrics(runtime, Filter(component="Billing")).total < first.total
    load([issue(7, "2024-06-30", "Export fails")])
    assert metrics(runtime, Filter()).total == first.total + 1


def test_a_kept_figure_stays_in_its_scope(load):
    runtime, theirs = load(), load(ISSUES[:1], "other")
    with runtime.database.write() as connection:
        (tracker,) = list_trackers(connection, runtime.scope)
        change_tracker(connection, runtime.scope, tracker.id, repository="example.test/a/b")
    limited = replace(runtime, scope=replace(runtime.scope, repositories=frozenset()))
    assert [metrics(each, Filter()).total for each in (runtime, theirs, limited)] == [5, 1, 0]


def sheet(runtime):
    (tracker,) = trackers_of(runtime)
    return sheet_of(runtime, tracker)


def read_afresh(runtime):
    with closing(Database(runtime.settings)) as database:
        return sheet(replace(runtime, database=database))


def assert_whole(runtime):
    found, fresh = sheet(runtime), read_afresh(runtime)
    assert list(found.rows) == list(fresh.rows)
    assert replace(found, vocabulary=None, edition=0) == replace(fresh, vocabulary=None, edition=0)


REOPENED = [("2024-07-02", "status", "Open", "Closed"), ("2024-07-03", "status", "Closed", "Open")]


@pytest.mark.parametrize(
    "news",
    [
        issue(7, "2024-07-01", components=["Search"], labels=["new"], changes=REOPENED),
        issue(
            6,
            "2024-06-30",
            "Add a dark theme to login",
            changes=[("2024-07-02", "component", "Gone", None)],
        ),
    ],
)
def test_only_the_bugs_that_were_written_are_read_again(each_database, load, news):
    before = sheet(runtime := load())
    load([news])
    after = sheet(runtime)
    assert [row.key for row in after.rows.values() if row is not before.rows.get(row.id)] == [
        news["key"]
    ]
    assert_whole(runtime)


def test_a_name_that_changes_what_others_mean_reaches_every_bug(load):
    runtime = load([issue(1, "2024-01-01", priority="Critical")])
    assert [row.rank for row in sheet(runtime).rows.values()] == [1]
    load([issue(2, "2024-01-02", priority="Blocker")])
    assert [row.rank for row in sheet(runtime).rows.values()] == [2, 1]


def test_a_removed_bug_is_forgotten_even_as_another_is_added(each_database, load):
    before = sheet(runtime := load())
    with runtime.database.write() as connection:
        remove_bugs(connection, runtime.scope, [min(before.rows)])
    load([issue(7, "2024-07-01")])
    assert_whole(runtime)


def test_a_sync_that_brings_nothing_keeps_the_rows(load):
    before = sheet(runtime := load())
    with runtime.database.write() as connection:
        change_tracker(connection, runtime.scope, before.tracker.id, public=True)
    assert sheet(runtime).rows is before.rows
    assert sheet(runtime).tracker.public


def test_the_least_used_value_makes_room_and_a_failure_takes_none(runtime):
    cache, built = RevisionCache(4, len), []

    def get(key, revision=0):
        return cache.get(runtime, key, revision, lambda: built.append(key) or key * 2)

    with pytest.raises(ZeroDivisionError):
        cache.get(runtime, "x", 0, lambda: 1 / 0)
    for key, revision in ("a0", "b0", "a1", "c0", "a1", "b0"):
        get(key, revision)
    assert built == ["a", "b", "a", "c", "b"]


def test_a_caller_with_an_old_revision_brings_no_removed_bug_back(load):
    before = sheet(runtime := load())
    with runtime.database.write() as connection:
        remove_bugs(connection, runtime.scope, [min(before.rows)])
        change_tracker(connection, runtime.scope, before.tracker.id)
    after = sheet(runtime)
    assert after.edition != before.edition
    assert sheet_of(runtime, before.tracker) is after
    assert sheet(runtime).rows is after.rows
