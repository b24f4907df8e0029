"""The models that an Ollama server has."""

import httpx2
import msgspec

from byleave.models.wires.wire import route

_SECONDS = 2


class _Model(msgspec.Struct):
    name: str


class _Listing(msgspec.Struct):
    models: list[_Model] | None = None


def ollama_models(url: str) -> list[str]:
    """Those that can chat. Empty when nothing there answers as Ollama does."""
    try:
        # With a transport of its own the client uses no proxy, which could not reach this machine.
        with httpx2.Client(transport=httpx2.HTTPTransport(), timeout=_SECONDS) as client:
            response = client.get(route(url, "/api/tags", "/api", "/v1")).raise_for_status()
        listing = msgspec.json.decode(response.content, type=_Listing)
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, OSError):
        return []
    names = (model.name for model in listing.models or ())
    return [name for name in names if name.isprintable() and "embed" not in name]
