"""Reading one repository's issues on GitHub or Gitea."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
import msgspec

from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.core.settings import Settings
from byleave.forges.access import Access
from byleave.forges.connect import open_exchange
from byleave.forges.exchange import Exchange
from byleave.forges.reading import Reads
from byleave.trackers.values import Json


@contextmanager
def open_issues(remote: Remote, settings: Settings, scope: Scope) -> Iterator["Issues"]:
    access = Access(remote, settings, scope)
    with open_exchange(access) as exchange:
        yield Issues(exchange, access.remedy)


class Issues(Reads):
    """Answers stay as they came, since a null says that a field is known to be empty."""

    def __init__(self, exchange: Exchange, remedy: str) -> None:
        super().__init__(exchange, remedy)
        self.exchange, self.remedy, self.remote = exchange, remedy, exchange.remote
        self.url = exchange.repository
        self._what = f"the issues of {self.remote.key}"

    def get(self, path: str) -> Json:
        found: Json = self._json(self._get(self.url + path, self._what), Json)
        return found

    def page(self, path: str, **query: Any) -> tuple[list[Json], bool]:
        """Its items, and whether more may follow."""
        github = self.remote.forge == "github"
        size = {"per_page": 100} if github else {"limit": 50}
        response = self._get(str(httpx.URL(self.url + path, params=size | query)), self._what)
        items = self._json(response, list[Json] | None) or []
        # Gitea gives no link with some lists, and counts others wrongly.
        return items, "next" in response.links or (not github and bool(items))

    def listed(self, path: str, **query: Any) -> list[Json]:
        found: dict[str, Json] = {}
        page, more = 1, True
        while more:
            before = len(found)
            items, more = self.page(path, **query, page=page)
            found |= {str(item.get("id") or item): item for item in items}
            page, more = page + 1, more and len(found) > before
        return list(found.values())

    def login(self) -> str:
        known = self.exchange.credentials.login()
        return known or str(self.one(f"{self.exchange.root}/user", Json, "its user").get("login"))

    def _json(self, response: httpx.Response, shape: Any) -> Any:
        try:
            return msgspec.json.decode(response.content, type=shape)
        except msgspec.DecodeError:
            return self.parse(response, shape)
