"""Changing issues on GitHub and Gitea."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from byleave.core.bug import Bug
from byleave.core.errors import InputError
from byleave.core.proposal import Write
from byleave.forges.writer import ForgeRequest
from byleave.forges.writing.sending import Sender
from byleave.trackers.hosted.api import Issues
from byleave.trackers.hosted.issue import record_of
from byleave.trackers.values import Json, name_of
from byleave.trackers.writing.writer import Posted

_REASONS = ("completed", "not_planned", "duplicate")


class HostedWriter:
    def __init__(self, issues: Issues, number: str) -> None:
        self._issues, self._path = issues, f"/issues/{number}"
        self._github = issues.remote.forge == "github"

    def current(self) -> Bug:
        return record_of(self._issues.get(self._path), {}).bug

    def own_comments(self) -> list[Posted]:
        return self._own(self._issues.listed(f"{self._path}/comments"))

    def own_issues(self) -> list[Posted]:
        mine = {"creator" if self._github else "created_by": self._login}
        return self._own(self._issues.page("/issues", state="all", **mine)[0])

    def request(self, write: Write) -> ForgeRequest:
        url, payload = self._issues.url + self._path, write.payload
        if write.action == "comment":
            return ForgeRequest("POST", f"{url}/comments", {"body": payload["body"]})
        if write.action == "transition":
            return ForgeRequest("PATCH", url, self._state(payload["status"], payload["resolution"]))
        body = dict(self._field(name, value) for name, value in payload["fields"].items())
        if write.action == "create":
            return ForgeRequest("POST", f"{self._issues.url}/issues", body)
        if "labels" in body and not self._github:
            return ForgeRequest("PUT", f"{url}/labels", body)
        return ForgeRequest("PATCH", url, body)

    def send(self, request: ForgeRequest, recheck: Callable[[], None]) -> str:
        sender = Sender(self._issues.exchange, self._issues.remedy)
        return sender.send(request, recheck).url or self._issues.remote.url + self._path

    @cached_property
    def _login(self) -> str:
        return self._issues.login()

    def _own(self, items: list[Json]) -> list[Posted]:
        login = self._login.casefold()
        mine = (one for one in items if (name_of(one.get("user")) or "").casefold() == login)
        return [Posted(one.get("body") or "", one.get("html_url") or "") for one in mine]

    def _state(self, state: str, resolution: str | None) -> Json:
        if not resolution:
            return {"state": state}
        reason = resolution.lower().replace(" ", "_")
        if not (self._github and reason in _REASONS):
            known = "one of completed, not planned, duplicate" if self._github else "none"
            raise InputError(f"This forge has no resolution {resolution!r}; propose {known}.")
        return {"state": state, "state_reason": reason}

    def _field(self, name: str, value: Any) -> tuple[str, Any]:
        if name == "assignee":
            return "assignees", [value] if value else []
        if name == "labels" and not self._github:
            # Gitea drops a label that it does not have, and says nothing.
            ids = {one["name"].lower(): one["id"] for one in self._issues.listed("/labels")}
            if unknown := [label for label in value if label.lower() not in ids]:
                raise InputError(f"The repository has no label {unknown[0]!r}; create it first.")
            return name, [ids[label.lower()] for label in value]
        return ("body", value or "") if name == "description" else (name, value)
