"""A repository with a bug fix in its past, and a tracker that knows the bug."""

import csv
import io

from tests.support.cli import byleave

BROKEN = """\
def total(prices, discount):
    amount = sum(prices)
    saving = amount * discount
    return round(amount - saving, 2)
"""
FIXED = BROKEN.replace("amount * discount", "amount * min(discount, 1.0)")
TITLE = "Vouchers refund the card of Initech"


def fix(repo, message="Fix negative totals", before=BROKEN, after=FIXED, path="shop.py"):
    repo.commit({path: before})
    return repo.commit({path: after}, message)


def load_tracker(tmp_path, *rows, flags=()):
    """Rows are a key, a type, a summary and a description."""
    text = io.StringIO()
    header = ("Issue key", "Issue Type", "Summary", "Description")
    csv.writer(text).writerows([header, *(rows or [("SHOP-3", "Bug", TITLE, "")])])
    export = tmp_path / "tracker.csv"
    export.write_bytes(text.getvalue().encode())
    result = byleave("bugs", "import", export, *flags)
    assert result.code == 0, result.err
