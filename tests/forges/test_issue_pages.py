from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest

from byleave.forges.issues import IssuePages, changed_at

START = datetime(2026, 1, 1, tzinfo=UTC)


class Listing(IssuePages):
    """Issues in order of change, 100 to a page, filtered by whole seconds as the forges do."""

    def __init__(self, seconds):
        times = (START + timedelta(seconds=one) for one in seconds)
        self.issues = [{"id": at, "updated_at": one.isoformat()} for at, one in enumerate(times)]

    def page(self, path, page, since=None, **_):
        least = datetime.fromisoformat(since) if since else START
        left = [one for one in self.issues if changed_at(one) >= least][(page - 1) * 100 :]
        return left[:100], len(left) > 100


@pytest.mark.parametrize(
    "seconds",
    [[0] * 100 + [1] * 150, [at / 100 for at in range(1000)], [5] * 350, list(range(350))],
    ids=["two bulk edits", "an import", "one bulk edit", "one a second"],
)
def test_each_issue_is_read_once_however_close_their_changes(seconds):
    batches = list(islice(Listing(seconds).by_change(None), 100))
    assert len(batches) < 100
    assert [one["id"] for batch in batches for one in batch] == list(range(len(seconds)))
