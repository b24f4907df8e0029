"""One HTTP exchange with a model server, bounded in time and size."""

import asyncio
import ipaddress
import json
import ssl
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx2

from byleave import __version__
from byleave.models.failures import AttemptError, Kind, quoted
from byleave.models.names import Endpoint
from byleave.models.wires.wire import Json, Wire

_CONNECT_SECONDS = 10
_MAX_BYTES = 10_000_000


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Transport:
    def __init__(self, endpoint: Endpoint, wire: Wire, seconds: float) -> None:
        self._endpoint, self._wire, self._seconds = endpoint, wire, seconds
        self._client: httpx2.AsyncClient | None = None

    async def post(self, body: Json) -> Response:
        content = json.dumps(body, ensure_ascii=False).encode("utf-8", "replace")
        try:
            # One deadline for it all: a limit on each read never ends an answer that trickles.
            async with asyncio.timeout(self._seconds):
                return await self._exchange(content)
        except TimeoutError:
            cause = f"did not answer in {self._seconds:g} seconds"
            raise AttemptError(Kind.TIMEOUT, cause, "raise BYLEAVE_MODEL_TIMEOUT_SECONDS") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            reason = quoted(str(error) or type(error).__name__, self._endpoint)
            cause = f"could not be reached at {self._endpoint.host}{reason}"
            raise AttemptError(Kind.PASSING, cause, "check that the server is running") from None

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()

    async def _exchange(self, content: bytes) -> Response:
        self._client = self._client or self._open()
        async with self._client.stream("POST", self._wire.url, content=content) as response:
            body = bytearray()
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > _MAX_BYTES:
                    cause = f"sent more than {_MAX_BYTES:,} bytes"
                    raise AttemptError(Kind.REJECTED, cause, "check its URL")
            return Response(response.status_code, response.headers, bytes(body))

    def _open(self) -> httpx2.AsyncClient:
        url = urlsplit(self._wire.url)
        # A proxy cannot reach this machine's own server, and must not see what is sent to it.
        local = _is_local(url.hostname or "")
        # Loading the trusted certificates is slow, and plain HTTP has no use for them.
        trust = url.scheme == "https" or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        headers = {"content-type": "application/json", "user-agent": f"byleave/{__version__}"}
        try:
            return httpx2.AsyncClient(
                transport=httpx2.AsyncHTTPTransport(verify=trust) if local else None,
                headers=headers | self._wire.headers,
                timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
                follow_redirects=False,
            )
        except (ImportError, ValueError, OSError) as error:
            # The text is left out because it may quote a proxy's URL, password and all.
            cause = f"cannot be reached with these network settings ({type(error).__name__})"
            remedy = "check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE"
            raise AttemptError(Kind.LASTING, cause, remedy) from None


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
