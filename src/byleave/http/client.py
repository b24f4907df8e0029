"""The httpx2 clients that every request goes through.

They trust the system's certificate store, or `SSL_CERT_FILE` where it is set. They obey the proxy
variables except for this machine, follow no redirect, and end an answer that is too large or slow.
"""

import ssl
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx2

from byleave import __version__
from byleave.core.errors import InputError
from byleave.http.network import is_local

MAX_BYTES = 100_000_000
_CONNECT_SECONDS = 10

AnyClient = TypeVar("AnyClient", httpx2.Client, httpx2.AsyncClient)


class NetworkSettingsError(InputError):
    """A proxy or certificate variable cannot be used."""


class TooLargeError(httpx2.ReadError):
    """The answer passed the client's size limit."""


def open_client(
    url: str,
    seconds: float,
    *,
    headers: Mapping[str, str] | None = None,
    max_bytes: int = MAX_BYTES,
    trust: ssl.SSLContext | None = None,
) -> httpx2.Client:
    """A client for the host of `url`. `seconds` bounds each request, its whole answer included."""
    bounds = _Bounds(seconds, max_bytes)
    hooks = {"request": [bounds.start], "response": [bounds.limit]}
    return _build(httpx2.Client, url, seconds, headers, trust, hooks)


def open_async_client(
    url: str, seconds: float, *, max_bytes: int = MAX_BYTES
) -> httpx2.AsyncClient:
    """The same for asyncio. The bounds hold whoever reads the answer, a vendor's library too."""
    bounds = _Bounds(seconds, max_bytes)

    async def start(request: httpx2.Request) -> None:
        bounds.start(request)

    async def limit(response: httpx2.Response) -> None:
        bounds.limit(response)

    hooks = {"request": [start], "response": [limit]}
    return _build(httpx2.AsyncClient, url, seconds, None, None, hooks)


def _build(
    kind: type[AnyClient],
    url: str,
    seconds: float,
    headers: Mapping[str, str] | None,
    trust: ssl.SSLContext | None,
    hooks: Mapping[str, Any],
) -> AnyClient:
    try:
        local = is_local(url)
        if local and not url.lower().startswith("https:"):
            # Loading the certificates is most of a client's cost. This context trusts none.
            trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        return kind(
            verify=trust or httpx2.create_ssl_context(),
            trust_env=not local,
            headers={"user-agent": f"byleave/{__version__}", **(headers or {})},
            timeout=httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS)),
            event_hooks=hooks,
        )
    except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
        # The error's text is left out because it may quote a proxy's password.
        raise NetworkSettingsError(
            f"The network settings are unusable ({type(error).__name__}); check HTTPS_PROXY, "
            "ALL_PROXY and SSL_CERT_FILE."
        ) from None


@dataclass(frozen=True)
class _Bounds:
    seconds: float
    max_bytes: int

    def start(self, request: httpx2.Request) -> None:
        request.extensions["deadline"] = time.monotonic() + self.seconds

    def limit(self, response: httpx2.Response) -> None:
        response.stream = _BoundedBody(response, self.max_bytes)
        response.headers.pop("content-encoding", None)


class _BoundedBody(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    """An answer's body, counted after it is unpacked, since a small gzip can hold gigabytes."""

    def __init__(self, response: httpx2.Response, max_bytes: int) -> None:
        self._packed = httpx2.Response(200, headers=response.headers, stream=response.stream)
        self._deadline = response.request.extensions["deadline"]
        self._max_bytes, self._size = max_bytes, 0

    def __iter__(self) -> Iterator[bytes]:
        return map(self._counted, self._packed.iter_bytes())

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._packed.aiter_bytes():
            yield self._counted(chunk)

    def close(self) -> None:
        self._packed.close()

    async def aclose(self) -> None:
        await self._packed.aclose()

    def _counted(self, chunk: bytes) -> bytes:
        self._size += len(chunk)
        if self._size > self._max_bytes:
            raise TooLargeError(f"the answer has more than {self._max_bytes:,} bytes")
        # A limit on each read never ends an answer that trickles.
        if time.monotonic() > self._deadline:
            raise httpx2.ReadTimeout("the answer did not end in time")
        return chunk
