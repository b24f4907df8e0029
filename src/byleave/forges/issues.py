"""A repository's issues on a forge. They are given in the JSON of GitHub's REST API."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from typing import Any, Protocol

import httpx2

from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.api import ForgeApi
from byleave.forges.connect import open_part
from byleave.http.api import Json

_OVERLAP = timedelta(seconds=1)

Edit = tuple[str, str, Json]
"""The method, the path below the repository and the body of a write."""


class ForgeIssues(Protocol):
    api: ForgeApi

    def issue(self, number: str) -> Json: ...

    def changed_since(self, since: datetime | None) -> Iterator[list[Json]]:
        """Batches of issues, least recently changed first."""

    def timeline(self, number: str) -> list[Json]:
        """Its events and its comments."""

    def comments(self, number: str) -> list[Json]: ...

    def filed_by(self, login: str) -> list[Json]:
        """The latest issues of that user."""

    def comment(self, number: str, body: str) -> Edit: ...

    def transition(self, number: str, state: str, resolution: str | None) -> Edit: ...

    def set_fields(self, number: str | None, fields: Json) -> Edit:
        """With no number, it files a new issue. It may read, to turn names into ids."""


def open_issues(
    remote: Remote, settings: Settings, scope: Scope
) -> AbstractContextManager[ForgeIssues]:
    return open_part("issues", remote, settings, scope)


class IssuePages:
    """Reads that keep nulls, since a null says that a field is known to be empty."""

    since_parameter = "since"

    def __init__(self, api: ForgeApi) -> None:
        self.api = api
        self._what = f"the issues of {api.remote.key}"

    def get(self, path: str) -> Json:
        response = self.api.get(self.api.repository + path, self._what)
        found: Json = self.api.parse(response, Json, keep_nulls=True)
        return found

    def page(self, path: str, **query: Any) -> tuple[list[Json], bool]:
        """Its items, and whether more may follow."""
        url = httpx2.URL(self.api.repository + path, params={**self.api.page_size, **query})
        response = self.api.get(str(url), self._what)
        items = self.api.parse(response, list[Json] | None, keep_nulls=True)
        return items or [], "next" in response.links

    def listed(self, path: str, **query: Any) -> list[Json]:
        found: dict[str, Json] = {}
        page, more = 1, True
        while more:
            before = len(found)
            items, more = self.page(path, **query, page=page)
            found |= {str(item.get("id") or item): item for item in items}
            page, more = page + 1, more and len(found) > before
        return list(found.values())

    def by_change(self, since: datetime | None, **order: str) -> Iterator[list[Json]]:
        """Each request starts from the last change read, so an edit meanwhile shifts nothing."""
        page, read = 1, set[tuple[int, str]]()
        while True:
            issues, more = self.page("/issues", **self.from_time(since), **order, page=page)
            yield [one for one in issues if (one["id"], one["updated_at"]) not in read]
            read.update((one["id"], one["updated_at"]) for one in issues)
            if not (more and issues):
                return
            last = changed_at(issues[-1])
            # Many issues can change within one second, and the query is no finer than that.
            if since is None or (last > since and self.from_time(last) != self.from_time(since)):
                since, page = last, 1
            else:
                page += 1

    def from_time(self, since: datetime | None) -> Json:
        """The query for the issues that have changed since then."""
        if since is None:
            return {"state": "all"}
        moment = (since - _OVERLAP).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return {"state": "all", self.since_parameter: moment}


def changed_at(issue: Json) -> datetime:
    return datetime.fromisoformat(issue["updated_at"]).astimezone(UTC)
