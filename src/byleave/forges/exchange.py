"""One request to a forge's API: signed, bounded, and kept to the forge's own host."""

import json
import time
from collections.abc import Callable, Mapping
from typing import Any

import httpx

from byleave import __version__
from byleave.core.errors import InputError
from byleave.core.pull import Remote
from byleave.core.settings.forges import ForgeSettings
from byleave.core.text import shorten
from byleave.forges.access import Credentials
from byleave.forges.address import is_local
from byleave.forges.rate_limits import WaitBudget, is_rate_limit
from byleave.guard.secrets import mask
from byleave.guard.terminal import one_line

USER_AGENT = f"byleave/{__version__}"
MOVED = (301, 307, 308)
"""These say that the request was not carried out here. A 302 or 303 may follow a write."""

_MAX_BYTES = 50_000_000
_MAX_DETOURS = 5


class UnusableSettingsError(InputError):
    def __init__(self, error: Exception) -> None:
        # The error's text is left out because it may quote a proxy's password.
        super().__init__(
            f"The network settings are unusable ({type(error).__name__}); check HTTPS_PROXY, "
            "ALL_PROXY and SSL_CERT_FILE."
        )


def transport_for(url: str) -> httpx.HTTPTransport | None:
    """None leaves it to the client, which then obeys the proxy variables."""
    if not is_local(url):
        return None
    # Loading the trusted certificates is most of the cost of a client, and plain HTTP needs none.
    return httpx.HTTPTransport(verify=url.startswith("https:"))


class Exchange:
    def __init__(
        self, client: httpx.Client, remote: Remote, options: ForgeSettings, credentials: Credentials
    ) -> None:
        self._client = client
        self.remote, self.options, self.credentials = remote, options, credentials
        self.root = str(client.base_url).rstrip("/")
        self.repository = f"{self.root}/repos/{remote.owner}/{remote.name}"
        self.host = client.base_url.netloc.decode()
        self._token = ""

    def owns(self, url: httpx.URL) -> bool:
        base = self._client.base_url
        same = (url.scheme, url.host, url.port) == (base.scheme, base.host, base.port)
        inside = url.path.startswith(base.path) or url == self.graphql
        return same and not url.userinfo and inside

    @property
    def graphql(self) -> str:
        """An Enterprise Server has it beside its REST API, not within."""
        return f"{self.root.removesuffix('/v3')}/graphql"

    def request(
        self,
        method: str,
        url: str,
        body: Any = None,
        headers: Mapping[str, str] | None = None,
        after_wait: Callable[[], None] | None = None,
    ) -> httpx.Response:
        """Sends again only after an answer which says that nothing was done."""
        target = httpx.URL(url)
        if not self.owns(target):
            raise InputError(f"{target.host} is not {self.host}, so nothing was sent to it.")
        budget = WaitBudget(self.host, self.options.rate_limit_seconds, self._limit_remedy())
        renewed, detours = False, 0
        while True:
            response = self._once(method, target, body, headers or {})
            if is_rate_limit(response):
                budget.wait(response)
                if after_wait:
                    after_wait()
            elif response.status_code == 401 and not renewed and self.credentials.renew():
                renewed = True
            elif detours < _MAX_DETOURS and (moved := self._new_place(response)):
                target, detours = moved, detours + 1
            else:
                return response

    def status_of(self, response: httpx.Response) -> str:
        """The status, with the forge's own explanation if it gave one."""
        try:
            answer = response.json()
        except ValueError:
            answer = None
        parts: list[Any] = []
        if isinstance(answer, dict):
            errors = answer.get("errors")
            parts = [answer.get("message"), *(errors if isinstance(errors, list) else [])]
        texts = (part.get("message") if isinstance(part, dict) else part for part in parts)
        words = self.quote("; ".join(str(text) for text in texts if text))
        return f"{response.status_code} {words or response.reason_phrase}".strip()

    def quote(self, text: str) -> str:
        hidden = text.replace(self._token, "[token]") if self._token else text
        return shorten(one_line(mask(hidden[:5000], "")), 300).rstrip(".")

    def _once(
        self, method: str, url: httpx.URL, body: Any, extra: Mapping[str, str]
    ) -> httpx.Response:
        headers = dict(extra)
        self._token = self.credentials.token()
        if self._token:
            headers["authorization"] = f"token {self._token}"
        content = None
        if body is not None:
            headers["content-type"] = "application/json"
            content = json.dumps(body, ensure_ascii=False).encode("utf-8", "replace")
        seconds = self.options.timeout_seconds
        deadline = time.monotonic() + seconds
        timeout = httpx.Timeout(seconds, connect=min(seconds, 10))
        with self._client.stream(
            method, url, headers=headers, content=content, timeout=timeout
        ) as response:
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                # A limit on each read never ends an answer that trickles.
                if len(data) > _MAX_BYTES or time.monotonic() > deadline:
                    raise httpx.ReadError("the answer did not end")
        response.headers.pop("content-encoding", None)
        return httpx.Response(
            response.status_code,
            headers=response.headers,
            content=bytes(data),
            request=response.request,
        )

    def _new_place(self, response: httpx.Response) -> httpx.URL | None:
        """Where a renamed repository is now."""
        moved = response.status_code in MOVED or response.request.method == "GET"
        if not (moved and response.has_redirect_location):
            return None
        place = response.url.join(response.headers["location"])
        return place if self.owns(place) else None

    def _limit_remedy(self) -> str:
        forge = self.remote.forge.upper()
        if self.credentials.token():
            return f"try again then, or raise BYLEAVE_{forge}_RATE_LIMIT_SECONDS"
        return f"try again then, or set {forge}_TOKEN for a higher limit"
