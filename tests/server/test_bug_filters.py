"""The bug routes take the commands' filters, and give the same answers."""

from tests.support.sample_bugs import issue, load  # noqa: F401
from tests.support.trackers import bugs

ANN = {"reporter": {"displayName": "Ann"}, "versions": [{"name": "1.0"}]}
FIXED = {"resolution": {"name": "Fixed"}}
ISSUES = [
    issue(1, "2024-01-01", priority="Low", fields=ANN),
    issue(2, "2024-02-01", priority="Critical", fix=["2.0"]),
    issue(3, "2024-03-01", resolved="2024-06-01", fields=FIXED),
]


def test_the_routes_filter_group_and_sort_as_the_commands_do(load, server):  # noqa: F811
    load(ISSUES)
    viewer = server.user("viewer")

    def keys(path, **query):
        return [one["key"] for one in viewer.get(path, params=query).json()["results"]]

    assert keys("/bugs", reporter="Ann") == keys("/bugs", affects_version="1.0") == ["APP-1"]
    assert keys("/bugs", fix_version="2.0") == ["APP-2"]
    assert keys("/bugs", resolution="Fixed") == ["APP-3"]
    assert keys("/bugs/aging") == ["APP-2", "APP-1"]
    assert keys("/bugs/aging", sort="oldest") == ["APP-1", "APP-2"]
    grouped = viewer.get("/bugs/stats", params={"by": "reporter"}).json()
    assert "Ann" in [group["name"] for group in grouped["groups"]]
    assert grouped == bugs("stats", "--by", "reporter")
