"""Reads from a forge's API: retried, paged and parsed leniently."""

import time
from collections.abc import Mapping
from typing import Any, TypeVar

import httpx
import msgspec

from byleave.core.errors import ByleaveError, ForbiddenError, NotFoundError, UnavailableError
from byleave.forges.exchange import Exchange

T = TypeVar("T")

_TRIES = 3
_MAX_PAGES = 200


class DeniedError(ForbiddenError):
    """The token is valid, and may not read this."""


class Reads:
    """`remedy` says how to get access. `what` names the thing asked for, in an error."""

    def __init__(self, exchange: Exchange, remedy: str) -> None:
        self._exchange, self._remedy = exchange, remedy
        self._host = exchange.host
        self._seen: dict[str, httpx.Response] = {}

    def one(self, url: str, shape: type[T], what: str) -> T:
        found: T = self.parse(self._get(url, what), shape)
        return found

    def every(self, url: str, query: Mapping[str, Any], shape: type[T], what: str) -> list[T]:
        """All the pages of a list. An item that moves to the next page meanwhile comes once."""
        items: dict[Any, T] = {}
        place: httpx.URL | None = httpx.URL(url, params=query)
        for _ in range(_MAX_PAGES):
            response = self._get(str(place), what)
            before = len(items)
            for item in self.parse(response, list[shape] | None) or []:  # type: ignore[valid-type]
                items[item.id] = item
            place = self._next(response, len(items), len(items) > before)
            if place is None:
                return list(items.values())
        raise UnavailableError(
            f"{self._host} has over {_MAX_PAGES} pages of {what}, which is more than byleave reads."
        )

    def parse(self, response: httpx.Response, shape: Any) -> Any:
        if not response.is_success:
            raise self._failure(response, "that")
        try:
            return msgspec.convert(_without_nulls(response.json()), shape, strict=False)
        except ValueError as error:
            cause = str(error) if isinstance(error, msgspec.ValidationError) else "not JSON"
            raise UnavailableError(
                f"{self._host} did not answer as a forge does ({self._exchange.quote(cause)}); "
                f"check {self._url_variable}."
            ) from None

    def attempt(self, method: str, url: str, headers: Mapping[str, str]) -> httpx.Response:
        """For a request that does no harm when it is repeated."""
        for attempt in range(_TRIES):
            if attempt:
                time.sleep(self._exchange.options.retry_seconds * 2 ** (attempt - 1))
            try:
                response = self._exchange.request(method, url, headers=headers)
            except httpx.ReadTimeout:
                limit = self._exchange.options.timeout_seconds
                problem = f"did not answer within its limit of {limit:g} s; try again later"
                continue
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                reason = self._exchange.quote(str(error) or type(error).__name__)
                problem = f"could not be reached ({reason}); check the network and "
                problem += self._url_variable
                continue
            if response.status_code < 500 and response.status_code != 408:
                return response
            problem = f"is failing ({self._exchange.status_of(response)}); try again later"
        raise UnavailableError(f"{self._host} {problem}.")

    def _get(self, url: str, what: str) -> httpx.Response:
        # An answer of "not modified" does not count against the rate limit.
        earlier = self._seen.get(url)
        condition = {"if-none-match": earlier.headers["etag"]} if earlier else {}
        response = self.attempt("GET", url, condition)
        if earlier and response.status_code == 304:
            return earlier
        if not response.is_success:
            raise self._failure(response, what)
        # An unchanged page says nothing of whether another now follows it.
        if "etag" in response.headers and "?" not in url:
            self._seen[url] = response
        return response

    def _next(self, response: httpx.Response, count: int, grew: bool) -> httpx.URL | None:
        if link := response.links.get("next", {}).get("url"):
            place = response.url.join(link)
            # Behind a proxy a forge may call itself by another name, which gets no request.
            return (
                place if self._exchange.owns(place) else response.url.copy_with(query=place.query)
            )
        # Some of Gitea's lists give a total and no link.
        total = response.headers.get("x-total-count", "")
        if grew and total.isdecimal() and count < int(total):
            return response.url.copy_set_param("page", int(response.url.params.get("page", 1)) + 1)
        return None

    def _failure(self, response: httpx.Response, what: str) -> ByleaveError:
        status, said = response.status_code, self._exchange.status_of(response)
        if status == 401 and "authorization" in response.request.headers:
            return ForbiddenError(
                f"{self._host} refused the token, which is wrong or has expired; {self._remedy}."
            )
        if status in (401, 403):
            return DeniedError(f"{self._host} denied access to {what} ({said}); {self._remedy}.")
        if status in (404, 410):
            return NotFoundError(
                f"{self._host} does not show {what}; check the URL, or if the repository is "
                f"private, {self._remedy}."
            )
        if response.is_redirect:
            return UnavailableError(
                f"{self._host} redirects to another address, which byleave does not follow; set "
                f"{self._url_variable} to the forge's own."
            )
        return UnavailableError(f"{self._host} would not give {what} ({said}); try again later.")

    @property
    def _url_variable(self) -> str:
        return f"BYLEAVE_{self._exchange.remote.forge.upper()}_URL"


def _without_nulls(value: Any) -> Any:
    """Forges send null for almost anything, so it counts as left out."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value if item is not None]
    return value
