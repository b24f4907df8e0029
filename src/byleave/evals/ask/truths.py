"""The right answers, worked out from the raw records. Nothing of the product is used here."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

from byleave.evals.sample.project import Project
from byleave.evals.sample.tracker import LAST_DAY, Report


def truths(project: Project, reports: list[Report]) -> dict[str, list[str]]:
    """What an answer must hold, by name. `a|b` accepts either."""
    bugs = [one for one in reports if one.type == "Bug"]
    unresolved = [one for one in bugs if not one.resolved]
    days = [(one.resolved - one.created).days for one in bugs if one.resolved]
    months = Counter(f"{one.created:%Y-%m}" for one in bugs)
    by_age = sorted(unresolved, key=lambda one: one.created)
    urgent = [one for one in unresolved if one.priority in ("Blocker", "Critical")]
    login = [one for one in bugs if "login" in one.title.lower()]
    components = Counter(one.component for one in unresolved)
    counts = {
        "total": len(bugs),
        "open": len(unresolved),
        "resolved": len(days),
        "open_billing": components["Billing"],
        "open_search": components["Search"],
        "open_high": sum(one.priority == "High" for one in unresolved),
        "open_of_dev_b": sum(one.assignee == "dev-b" for one in unresolved),
        "filed_in_march": months["2024-03"],
        "filed_in_may": months["2024-05"],
        "older_than_90": sum((LAST_DAY - one.created).days > 90 for one in unresolved),
    }
    return {name: [str(count)] for name, count in counts.items()} | {
        "median": [f"{median(days):g}|{median(days):.1f}"],
        "open_by_component": [str(count) for count in components.values()],
        "fullest_component": [components.most_common(1)[0][0]],
        "gravest_component": [Counter(one.component for one in urgent).most_common(1)[0][0]],
        "oldest": _keys(by_age[:1]),
        # Reports of the same day are equally old.
        "three_oldest": [
            "|".join(_keys(one for one in unresolved if one.created == old.created))
            for old in by_age[:3]
        ],
        "reopened": _keys(one for one in bugs if one.reopened),
        "login": _keys(login),
        "open_login": _keys(one for one in login if not one.resolved),
        "closed_login": _keys(one for one in login if one.resolved),
        "gravest_login": _keys(one for one in login if one in urgent),
        "blockers": _keys(one for one in unresolved if one.priority == "Blocker"),
        "blocking_3_2": _keys(one for one in urgent if one.release == "3.2"),
        "of_dev_c": _keys(one for one in bugs if one.assignee == "dev-c"),
        "pull_files": sorted(project.pull.files),
        "pull_author": [project.pull.author],
        "pull_title": [project.pull.title],
    }


def _keys(reports: Iterable[Report]) -> list[str]:
    return [one.key for one in reports]
