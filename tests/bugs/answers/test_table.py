"""The columns and indexes that queries share give what a plain pass over the rows gives."""

from dataclasses import replace
from datetime import date

import pytest

from byleave.bugs.answers import selection
from byleave.bugs.answers.metrics import metrics
from byleave.bugs.answers.risk import component_risks
from byleave.bugs.answers.selection import select
from byleave.bugs.answers.table import NumberIndex, Table
from byleave.bugs.answers.trends import trends
from byleave.bugs.filters import Filter
from byleave.store.database import Database

FILTERS = [
    Filter(),
    Filter(component="Billing"),
    Filter(component="not:Billing", type="all"),
    Filter(where=["age_days>60 or risk>30"]),
    Filter(where=["age_days>60 or risk>30"], as_of=date(2025, 1, 1)),
    Filter(state="open", as_of=date(2024, 3, 1)),
    Filter(component="Billing", as_of=date(2024, 3, 1)),
    Filter(as_of=date(2024, 3, 1)),
    Filter(since=date(2024, 2, 1), dated="resolved"),
]


@pytest.mark.parametrize(
    "numbers",
    [[], [None], [2.0], [3.0, None, 1.0, 2.0, 1.0], [n * 7 % 101 / 20 for n in range(1, 101)]],
)
def test_an_index_sorts_any_part_of_a_column(numbers):
    table, index = Table(numbers), NumberIndex(numbers)
    for some in (table.all(), table.at([]), table.at(range(0, len(numbers), 2))):
        assert index.sorted_of(some) == sorted(one for one in some if one is not None)
    assert index.between(table, 1, 3).rows == [n for n in numbers if n and 1 <= n < 3]


@pytest.mark.parametrize("figure", [metrics, trends, component_risks])
def test_no_answer_depends_on_what_was_asked_before(load, monkeypatch, figure):
    runtime = load()
    shared = [figure(runtime, only) for only in FILTERS]
    monkeypatch.setattr(selection, "_FEW", 2)
    for only, answer in zip(FILTERS, shared, strict=True):
        database = Database(runtime.settings)
        assert figure(replace(runtime, database=database), only) == answer
        database.close()


def test_a_second_filter_uses_the_first_ones_table(load):
    runtime = load()
    first, second = (select(runtime, only).bugs for only in FILTERS[:2])
    assert first.table is second.table
    assert 0 < len(second) < len(first)
