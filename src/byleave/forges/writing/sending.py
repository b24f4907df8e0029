"""Sending a write once, and knowing whether it may have happened."""

from collections.abc import Callable
from typing import Any

import httpx

from byleave.core.errors import ByleaveError
from byleave.core.pull import Thread
from byleave.forges.exchange import MOVED, Exchange
from byleave.forges.rate_limits import RateLimitError
from byleave.forges.shared_reader import reactions_path
from byleave.forges.writer import ForgeRequest, RefusedError, UncertainError, Written

_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
# A proxy says these when it gave up, perhaps after passing the request on.
_GAVE_UP = (408, 499)
# Their answers name no one thing, and doing them twice changes nothing.
_NAMELESS = ("/labels", "/reactions", "/graphql")


class Sender:
    """What is the same on both forges."""

    def __init__(self, exchange: Exchange, remedy: str) -> None:
        self._exchange, self._remedy = exchange, remedy
        self._url, self._host = exchange.repository, exchange.host

    def comment(self, number: int, body: str) -> ForgeRequest:
        return ForgeRequest("POST", f"{self._url}/issues/{number}/comments", {"body": body})

    def edit_comment(self, comment: int, body: str) -> ForgeRequest:
        return ForgeRequest("PATCH", f"{self._url}/issues/comments/{comment}", {"body": body})

    def react(self, number: int, thread: Thread, content: str) -> ForgeRequest:
        path = reactions_path(self._exchange.remote, number, thread)
        return ForgeRequest("POST", f"{self._url}/{path}", {"content": content})

    def open_pull(self, branch: str, base: str, title: str, body: str) -> ForgeRequest:
        details = {"head": branch, "base": base, "title": title, "body": body}
        return ForgeRequest("POST", f"{self._url}/pulls", details)

    def retarget(self, number: int, base: str) -> ForgeRequest:
        return ForgeRequest("PATCH", f"{self._url}/pulls/{number}", {"base": base})

    def close_pull(self, number: int) -> ForgeRequest:
        return ForgeRequest("PATCH", f"{self._url}/pulls/{number}", {"state": "closed"})

    def create_label(self, name: str) -> ForgeRequest:
        return ForgeRequest("POST", f"{self._url}/labels", {"name": name, "color": "fbca04"})

    def add_label(self, number: int, name: str) -> ForgeRequest:
        return ForgeRequest("POST", f"{self._url}/issues/{number}/labels", {"labels": [name]})

    def send(self, request: ForgeRequest, recheck: Callable[[], None] | None = None) -> Written:
        response = self._deliver(request, recheck)
        status = response.status_code
        if status in MOVED or (400 <= status < 500 and status not in _GAVE_UP):
            raise self._refusal(response)
        if not response.is_success:
            raise self._uncertain(f"failed ({self._exchange.status_of(response)})")
        try:
            answer = response.json()
            written = Written(0, "")
            if not request.url.endswith(_NAMELESS):
                written = Written(int(answer["id"]), str(answer.get("html_url") or ""))
        except (ValueError, LookupError, TypeError):
            raise self._uncertain("gave an answer that names nothing written") from None
        self._confirm(request, answer)
        return written

    def _prepare(self, request: ForgeRequest) -> ForgeRequest:
        """What of the request is still to go. Raises if it must not go."""
        return request

    def _confirm(self, request: ForgeRequest, answer: dict[str, Any]) -> None:
        """Raises if a successful answer shows that something else was done."""

    def _deliver(self, request: ForgeRequest, recheck: Callable[[], None] | None) -> httpx.Response:
        try:
            if not self._exchange.credentials.token():
                raise RefusedError(f"Writing to {self._host} needs a token; {self._remedy}.", 401)
            request = self._prepare(request)
            # A kept connection that the forge has closed meanwhile would look like a lost answer.
            closing = {"connection": "close"}
            return self._exchange.request(
                request.method, request.url, request.body, closing, recheck
            )
        except RefusedError:
            raise
        except ByleaveError as error:
            status = 429 if isinstance(error, RateLimitError) else None
            raise RefusedError(str(error), status) from error
        except _NEVER_SENT as error:
            reason = self._exchange.quote(str(error) or type(error).__name__)
            raise RefusedError(
                f"{self._host} could not be reached ({reason}), so nothing was written; check the "
                "network and retry."
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self._uncertain(f"gave no answer ({type(error).__name__})") from None

    def _refusal(self, response: httpx.Response) -> RefusedError:
        status = response.status_code
        cause = f"refused the write ({self._exchange.status_of(response)})"
        remedy = "retry once that is mended, or reject the proposal"
        if status == 401:
            cause, remedy = "refused the token, which is wrong or has expired", self._remedy
        elif status in (403, 404):
            remedy = f"check that the target exists, and {self._remedy} to write"
        elif status in MOVED:
            cause = "redirects to another address, which byleave does not follow"
            remedy = f"set BYLEAVE_{self._exchange.remote.forge.upper()}_URL to the forge's own"
        return RefusedError(f"{self._host} {cause}; {remedy}.", status)

    def _uncertain(self, what: str) -> UncertainError:
        return UncertainError(
            f"{self._host} {what}, so the write may have happened; look before retrying."
        )
