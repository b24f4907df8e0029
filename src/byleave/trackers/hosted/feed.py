"""A repository's issues from GitHub or Gitea, with their comments and history."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from byleave.core.bug import Record, Source
from byleave.core.errors import NotFoundError
from byleave.trackers.feed import Page
from byleave.trackers.hosted.api import Issues
from byleave.trackers.hosted.issue import record_of
from byleave.trackers.values import MALFORMED, Json, moment

_OVERLAP = timedelta(seconds=1)
_SAVED_EVERY = 20


class HostedFeed:
    def __init__(self, issues: Issues, labels: Mapping[str, str]) -> None:
        remote = issues.remote
        self._issues = issues
        self._labels = {label.lower(): meaning for label, meaning in labels.items()}
        self._source = Source(remote.forge, remote.name, remote.key)
        self.source: Source | None = self._source
        self.identity = remote.url
        self.place: Json = {"kind": remote.forge, "url": remote.url}
        self.categories: dict[str, bool] = {}

    def pages(self, since: datetime | None) -> Iterator[Page]:
        github = self._issues.remote.forge == "github"
        for issues in (self._by_change if github else self._sorted_here)(since):
            for start in range(0, len(issues), _SAVED_EVERY):
                yield self._page(issues[start : start + _SAVED_EVERY])

    def is_gone(self, native: str) -> bool:
        try:
            issue = self._issues.get(f"/issues/{native}")
        except NotFoundError:
            return True
        # A transferred issue answers from its new repository.
        return f"/{self._issues.remote.name}/issues/{native}" not in issue["html_url"].lower()

    def _by_change(self, since: datetime | None) -> Iterator[list[Json]]:
        """Each request starts from the last change read, so an edit meanwhile shifts nothing."""
        page, read = 1, set[tuple[int, str]]()
        order = {"sort": "updated", "direction": "asc"}
        while True:
            issues, more = self._issues.page("/issues", **_since(since), **order, page=page)
            yield [one for one in issues if (one["number"], one["updated_at"]) not in read]
            read.update((one["number"], one["updated_at"]) for one in issues)
            if not (more and issues):
                return
            last = _changed(issues[-1])
            since, page = last, page + 1 if last == since else 1

    def _sorted_here(self, since: datetime | None) -> Iterator[list[Json]]:
        """Gitea lists by creation. Its list is quick to read, and each issue's history is not."""
        found = self._issues.listed("/issues", **_since(since), type="issues")
        if found:
            # An issue may have changed after its page was read, and before the newest change seen.
            found += self._issues.listed(
                "/issues", **_since(max(map(_changed, found[:50]))), type="issues"
            )
        yield sorted({one["number"]: one for one in found}.values(), key=_changed)

    def _page(self, issues: list[Json]) -> Page:
        records, problems = [], []
        for issue in issues:
            try:
                if not issue.get("pull_request"):
                    records.append(self._record(issue))
            except NotFoundError:
                problems.append(f"#{issue['number']} was deleted while it was being read")
            except MALFORMED as error:
                problems.append(f"#{issue['number']} cannot be read ({error})")
        return Page(records, _changed(issues[-1]), problems=tuple(problems))

    def _record(self, issue: Json) -> Record:
        timeline = self._issues.listed(f"/issues/{issue['number']}/timeline")
        kinds = ("commented", "comment")
        comments = [one for one in timeline if (one.get("event") or one.get("type")) in kinds]
        record = record_of({**issue, "timeline": timeline, "comments": comments}, self._labels)
        record.source = self._source
        return record


def _since(since: datetime | None) -> Json:
    if since is None:
        return {"state": "all"}
    return {"state": "all", "since": (since - _OVERLAP).strftime("%Y-%m-%dT%H:%M:%SZ")}


def _changed(issue: Json) -> datetime:
    changed = moment(issue["updated_at"])
    assert changed is not None
    return changed
