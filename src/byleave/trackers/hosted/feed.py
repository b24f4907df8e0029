"""A repository's issues from its forge, with their comments and history."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime

from byleave.core.bug import Record, Source
from byleave.core.errors import NotFoundError
from byleave.forges.issues import ForgeIssues, changed_at
from byleave.trackers.feed import Page
from byleave.trackers.hosted.issue import record_of
from byleave.trackers.values import MALFORMED, Json

_SAVED_EVERY = 20


class HostedFeed:
    def __init__(self, issues: ForgeIssues, labels: Mapping[str, str], restricted: bool) -> None:
        remote = issues.api.remote
        self._issues, self._restricted = issues, restricted
        self._labels = {label.lower(): meaning for label, meaning in labels.items()}
        self._source = Source(remote.forge, remote.name, remote.key)
        self.source: Source | None = self._source
        self.identity = f"{remote.url} restricted" if restricted else remote.url
        self.place: Json = {"kind": remote.forge, "url": remote.url, "restricted": restricted}
        self.categories: dict[str, bool] = {}

    def pages(self, since: datetime | None, stored: Collection[str]) -> Iterator[Page]:
        for issues in self._issues.changed_since(since):
            for start in range(0, len(issues), _SAVED_EVERY):
                yield self._page(issues[start : start + _SAVED_EVERY])

    def is_gone(self, native: str) -> bool:
        try:
            issue = self._issues.issue(native)
        except NotFoundError:
            return True
        # A transferred issue answers from its new repository.
        return f"/{self._source.name}/" not in issue["html_url"].lower() or issue["number"] != int(
            native
        )

    def _page(self, issues: list[Json]) -> Page:
        records, problems = [], []
        hidden = [] if self._restricted else [one for one in issues if one.get("confidential")]
        for issue in issues:
            try:
                if not (issue.get("pull_request") or issue in hidden):
                    records.append(self._record(issue))
            except NotFoundError:
                problems.append(f"#{issue['number']} was deleted while it was being read")
            except MALFORMED as error:
                problems.append(f"#{issue['number']} cannot be read ({error})")
        return Page(
            records,
            changed_at(issues[-1]),
            tuple(str(one["number"]) for one in hidden),
            tuple(problems),
            tuple(str(one["number"]) for one in hidden if one.get("state") != "closed"),
        )

    def _record(self, issue: Json) -> Record:
        timeline = self._issues.timeline(str(issue["number"]))
        kinds = ("commented", "comment")
        comments = [one for one in timeline if (one.get("event") or one.get("type")) in kinds]
        record = record_of({**issue, "timeline": timeline, "comments": comments}, self._labels)
        record.source = self._source
        return record
