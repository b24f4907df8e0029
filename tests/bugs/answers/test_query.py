"""What the property test of the query leaves out: errors, the unknown, order and the digest."""

from datetime import date
from urllib.parse import parse_qs

import pytest

from byleave.bugs.answers.digest import digest
from byleave.bugs.answers.listing import search_bugs
from byleave.bugs.answers.query import query_bugs
from byleave.bugs.filters import Filter
from byleave.core.errors import InputError

TABLE = """Key,Summary,Status,Priority,Component,Component,Created,Fix Version/s
A-1,a,Open,Low,Cart,Search,2024-01-01,Shop 1.10
A-2,b,Open,Highest,Cart,,2024-01-06,Shop 1.9
A-3,c,Closed,High,,,2024-02-05,Shop 2.0 (beta)
A-4,d,Open,High,Search,,2024-02-06,Cli 1.9
"""


def rows(runtime, *where, **shape):
    return [
        tuple(row.values()) for row in query_bugs(runtime, Filter(where=[*where]), **shape).rows
    ]


def test_groups_come_in_their_natural_order(load):
    runtime = load(TABLE)
    assert rows(runtime, group_by=["priority"]) == [("Highest", 1), ("High", 2), ("Low", 1)]
    assert rows(runtime, group_by=["components"]) == [("Cart", 2), ("Search", 2), (None, 1)]
    assert rows(runtime, group_by=["created:weekday"]) == [
        ("Monday", 2),
        ("Tuesday", 1),
        ("Saturday", 1),
    ]
    assert rows(runtime, group_by=["priority"], having=["count>1"]) == [("High", 2)]
    assert rows(runtime, measure=["percent:state=open", "count(priority>High)"]) == [(75, 1)]


def test_a_condition_on_a_field_narrows_its_groups(load):
    assert rows(load(TABLE), "component=Cart", group_by=["component"]) == [("Cart", 2)]


def test_names_that_differ_in_case_are_one_group_as_they_are_one_condition(load):
    runtime = load("Key,Summary,Labels,Labels\nA-1,a,ios,iOS\nA-2,b,iOS,\nA-3,c,IOS,\n")
    assert rows(runtime, group_by=["label"], measure=["count", "distinct:label"]) == [("iOS", 3, 1)]
    assert query_bugs(runtime, Filter(label="ios")).reading == "every type, label iOS; count"


def test_a_tie_at_the_limit_is_said(load):
    found = query_bugs(load(TABLE), Filter(), ["component"], sort=["count:desc"], limit=1)
    assert found.basis.note_codes == ["tie"]


@pytest.mark.parametrize(
    ("condition", "keys"),
    [
        ("fix_version>Shop 1.9", "A-1 A-3"),
        ("release=shop 1.x", "A-1 A-2"),
        ("fix_version=Shop 2.0 (beta) or key=a-1", "A-1 A-3"),
        ("created=saturday,sunday", "A-2"),
        ("created=2024-01-06..2024-02-05", "A-2 A-3"),
        ("component!=cart AND NOT(state=closed)", "A-4"),
        ("component~ear", "A-1 A-4"),
    ],
)
def test_conditions_and_their_links(load, condition, keys):
    runtime = load(TABLE)
    found = query_bugs(runtime, Filter(where=[condition]), sort=["key"])
    assert [row["key"] for row in found.rows] == keys.split()
    address = parse_qs(found.link.partition("?")[2])
    listed = search_bugs(runtime, Filter(where=address["where"], type=address["type"][0]), "key")
    assert [one.key for one in listed.results] == keys.split()


def test_what_the_data_cannot_say_is_no_zero(load):
    runtime = load(TABLE)
    assert rows(runtime, "reopens>0") == [(None,)]
    assert rows(runtime, measure=["count", "distinct:assignee", "sum:comments"]) == [
        (4, None, None)
    ]
    with pytest.raises(InputError, match="The data has no assignee"):
        rows(runtime, "assignee=(none)")


@pytest.mark.parametrize(
    ("where", "shape", "cause"),
    [
        ("prio=High", {}, "try priority"),
        ("priority=Hihg", {}, "try 'High'"),
        ("priority High", {}, "such as priority=High"),
        ("(state=open", {}, r"give `\)`"),
        ('title~"open', {}, "give a value"),
        ("age>old", {}, "give a number"),
        ("age>nan", {}, "give a number"),
        ("created>2024-02-30", {}, "is no date"),
        ("created=0000", {}, "is no date"),
        ("component>Cart", {}, "cannot be compared"),
        ("release>1.0", {}, "try 'cli 1.0', 'shop 1.0'"),
        ("(" * 30 + "age>1" + ")" * 30, {}, "nested"),
        ("", {"group_by": ["component:month"]}, "a date takes"),
        ("", {"measure": ["median:component"]}, "is no number"),
        ("", {"measure": ["variance:age"]}, "There is no measure"),
        ("", {"show": ["age"], "group_by": ["status"]}, "lists bugs or measures them"),
    ],
)
def test_a_wrong_query_says_what_to_try(load, where, shape, cause):
    with pytest.raises(InputError, match=cause):
        rows(load(TABLE), where, **shape)


def test_the_digest_of_a_week(load):
    def keys(found):
        return [bug.key for bug in found.bugs]

    runtime = load()
    june = digest(runtime, Filter(as_of=date(2024, 6, 22)))
    assert (june.since, june.created, june.open) == (date(2024, 6, 16), 1, 3)
    assert (keys(june.new_serious), keys(june.reopened), keys(june.quiet)) == (
        ["APP-5"],
        [],
        ["APP-2"],
    )
    assert [(one.release, one.keys) for one in june.releases] == [("v3.2.0", ["APP-2"])]
    assert keys(digest(runtime, Filter(as_of=date(2024, 4, 7))).reopened) == ["APP-2"]


def test_a_digest_of_bare_titles_claims_nothing(load):
    found = digest(load("Key,Summary\nA-1,a\n"), Filter())
    figures = (
        found.created,
        found.open,
        found.blockers,
        found.new_serious.total,
        found.quiet.total,
    )
    assert figures == (None,) * 5


def test_a_measure_of_a_type_counts_every_type(load):
    runtime = load("Key,Summary,Issue Type,Status\nA-1,a,Bug,Open\nA-2,b,Story,Open\n")
    assert rows(runtime, measure=["count:type=Story", "percent:type=Bug"]) == [(1, 50)]


UNDATED = """Key,Summary,Status,Priority,Created,Updated,Resolved
A-1,a,Closed,Low,2024-01-01,2024-01-03,2024-01-03
A-2,b,Closed,Low,2024-01-01,2024-03-01,2024-03-01
A-3,c,Closed,Low,2024-01-02,,
A-4,d,Open,High,2024-02-06,,
"""


def test_a_share_is_of_the_bugs_that_the_data_can_tell(load):
    runtime, quickly = load(UNDATED), ["percent:days_to_resolve<=7"]
    assert rows(runtime, "state=resolved", measure=quickly) == [(50,)]
    assert rows(runtime, "key=A-3", measure=quickly) == [(None,)]
    found = query_bugs(runtime, Filter(), measure=quickly)
    assert [*found.rows[0].values()] == [33.33]  # An open bug is known not to be resolved.
    assert "1 report of which the data cannot say" in found.basis.notes[0]


@pytest.mark.parametrize(
    ("condition", "keys"),
    [
        ("not updated>=2024-02", "A-1"),
        ("not resolved=2024-01", "A-2 A-4"),
        ("not (updated>=2024-02 and state=open)", "A-1 A-2 A-3"),
        ("not (updated>=2024-02 or state=open)", "A-1"),
        ("not not updated>=2024-02", "A-2"),
        ("not updated=(none)", "A-1 A-2"),
    ],
)
def test_a_missing_date_meets_neither_a_condition_nor_its_opposite(load, condition, keys):
    assert " ".join(row[0] for row in rows(load(UNDATED), condition, sort=["key"])) == keys


def test_a_digest_says_what_it_could_not_date(load):
    notes = digest(load(UNDATED), Filter()).basis.notes
    assert "No date can match 1 report with no updated date." in notes
    assert "No date can match 1 report with no resolved date." in notes


def test_a_number_is_a_key_and_a_date_picks_no_groups(load):
    runtime = load(TABLE)
    assert rows(runtime, "key=4,#2") == [(2,)]
    with pytest.raises(InputError, match="is a date"):
        rows(runtime, group_by=["priority"], having=["max:created>2020"])


def test_unknown_values_are_no_tie(load):
    runtime = load(UNDATED)
    assert query_bugs(runtime, Filter(), sort=["created"], limit=1).tied == 1
    assert query_bugs(runtime, Filter(), sort=["comments:desc"], limit=1).tied == 0
