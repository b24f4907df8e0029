"""Requests to the one configured Jira."""

import base64
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import httpx

from byleave.core.errors import ForbiddenError, InputError, NotFoundError, UnavailableError
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import Settings
from byleave.core.settings.jira import JiraSettings
from byleave.core.text import shorten
from byleave.forges.exchange import USER_AGENT, UnusableSettingsError, transport_for
from byleave.forges.rate_limits import WaitBudget
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line
from byleave.trackers.values import Json

_TRIES = 3
_MAX_BYTES = 100_000_000
_PAGES = re.compile(r"/(?:rest/api|browse|secure|projects|jira/(?:software|core|your-work))\b.*")


def jira_url(settings: Settings) -> str:
    given = settings.jira.url
    if not given:
        raise InputError("No Jira is configured; set BYLEAVE_JIRA_URL and JIRA_API_TOKEN.")
    try:
        url = httpx.URL(given if "://" in given else f"https://{given}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        raise InputError("BYLEAVE_JIRA_URL is not a web address; set it to one like https://HOST.")
    return f"{url.scheme}://{url.netloc.decode()}{_PAGES.sub('', url.path)}".rstrip("/")


@contextmanager
def open_jira(settings: Settings, scope: Scope, expected: str | None = None) -> Iterator["Jira"]:
    """`expected` is the address that a tracker was synced from."""
    if scope.org != settings.credentials_of:
        raise ForbiddenError(
            f"The configured Jira serves only the organisation {DEFAULT_ORG!r}; import an export."
        )
    url = jira_url(settings)
    if expected not in (None, url):
        raise InputError(f"This tracker came from {expected}; set BYLEAVE_JIRA_URL to that.")
    if not all("!" <= char <= "~" for char in settings.jira.token):
        raise InputError("JIRA_API_TOKEN holds a character that no token has; copy it again.")
    headers = {"user-agent": USER_AGENT, "accept": "application/json"}
    try:
        client = httpx.Client(headers=headers, follow_redirects=False, transport=transport_for(url))
    except (ImportError, ValueError, OSError) as error:
        raise UnusableSettingsError(error) from None
    with client:
        yield Jira(client, url, settings.jira)


class Jira:
    """It takes paths, never URLs, and follows no redirect, so the token has one destination."""

    def __init__(self, client: httpx.Client, url: str, options: JiraSettings) -> None:
        self._client, self.url, self.options = client, url, options
        self.host = client.build_request("GET", url).url.netloc.decode()
        basic = base64.b64encode(f"{options.email}:{options.token}".encode()).decode()
        self._credential = basic if options.email else options.token

    @cached_property
    def is_cloud(self) -> bool:
        return self.get("2/serverInfo").get("deploymentType") == "Cloud"

    @cached_property
    def api(self) -> str:
        return "3" if self.is_cloud else "2"

    @cached_property
    def myself(self) -> Json:
        """Asked first, since a search with an expired token may answer 200 and find nothing."""
        return self.get("2/myself") if self.options.token else {}

    def get(self, path: str, **query: Any) -> Json:
        found: Json = self.read(path, dict, query)
        return found

    def read(self, path: str, shape: type, query: Json | None = None, body: Any = None) -> Any:
        """With a `body` it is a POST, which must do no harm when it is repeated."""
        for attempt in range(_TRIES):
            if attempt:
                time.sleep(self.options.retry_seconds * 2 ** (attempt - 1))
            try:
                response = self.request("GET" if body is None else "POST", path, query, body)
            except httpx.ReadTimeout:
                limit = self.options.timeout_seconds
                problem = f"did not answer within its limit of {limit:g} s; try again later"
                continue
            except httpx.HTTPError as error:
                problem = f"could not be reached ({type(error).__name__}); check BYLEAVE_JIRA_URL"
                continue
            if response.status_code < 500 and response.status_code != 408:
                return self._parsed(response, shape)
            problem = f"is failing ({self.said(response)}); try again later"
        raise UnavailableError(f"{self.host} {problem}.")

    def request(
        self,
        method: str,
        path: str,
        query: Json | None,
        body: Any,
        recheck: Callable[[], None] = lambda: None,
    ) -> httpx.Response:
        """Sends again only after a rate limit, which says that nothing was done."""
        remedy = "try again then, or raise BYLEAVE_JIRA_RATE_LIMIT_SECONDS"
        budget = WaitBudget(self.host, self.options.rate_limit_seconds, remedy)
        while (response := self._once(method, path, query, body)).status_code == 429:
            budget.wait(response)
            recheck()
        return response

    def said(self, response: httpx.Response) -> str:
        try:
            answer = response.json()
            parts = [*answer.get("errorMessages", ()), *answer.get("errors", {}).values()]
        except (ValueError, AttributeError, TypeError):
            parts = []
        words = "; ".join(map(str, parts))[:5000]
        for secret in filter(None, (self._credential, self.options.token)):
            words = words.replace(secret, "[token]")
        words = shorten(one_line(mask(words)), 300).rstrip(".")
        return f"{response.status_code} {words or response.reason_phrase}"

    def _once(self, method: str, path: str, query: Json | None, body: Any) -> httpx.Response:
        # A kept connection that the server has closed would make a write look unanswered.
        headers = {} if method == "GET" else {"connection": "close"}
        if self.options.token:
            scheme = "Basic" if self.options.email else "Bearer"
            headers["authorization"] = f"{scheme} {self._credential}"
        seconds = self.options.timeout_seconds
        deadline, data = time.monotonic() + seconds, bytearray()
        url = f"{self.url}/rest/api/{path}"
        with self._client.stream(
            method, url, params=query, json=body, headers=headers, timeout=seconds
        ) as response:
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _MAX_BYTES or time.monotonic() > deadline:
                    raise httpx.ReadError("the answer did not end")
        response.headers.pop("content-encoding", None)
        return httpx.Response(response.status_code, headers=response.headers, content=bytes(data))

    def _parsed(self, response: httpx.Response, shape: type) -> Any:
        status = response.status_code
        if status == 401 or "FAILED" in response.headers.get("x-seraph-loginreason", ""):
            raise ForbiddenError(
                f"{self.host} refused the sign-in; set JIRA_API_TOKEN to a token that has not "
                "expired, with JIRA_EMAIL for Jira Cloud and without it for Data Center."
            )
        if status == 403:
            raise ForbiddenError(f"{self.host} denied access ({self.said(response)}); ask for it.")
        if status in (400, 404):
            raise (InputError if status == 400 else NotFoundError)(
                f"{self.host} answered {self.said(response)}; check the key, the query and "
                "BYLEAVE_JIRA_URL."
            )
        try:
            answer = response.json() if response.is_success else None
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, shape):
            raise UnavailableError(
                f"{self.host} did not answer as Jira does ({self.said(response)}), and byleave "
                "follows no redirect; set BYLEAVE_JIRA_URL to Jira's own address."
            )
        return answer
