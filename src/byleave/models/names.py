"""Which models the settings name, where each is served and which key it may be sent."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from byleave.core.errors import InputError
from byleave.core.settings.model import ModelSettings

PROVIDERS = ("openai", "anthropic", "groq", "ollama", "vllm")

_HOSTED = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "groq": "https://api.groq.com/openai/v1",
}


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    url: str
    key: str = field(repr=False)
    key_variable: str
    """Where the key comes from, or would."""

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc


def parse_models(settings: ModelSettings) -> tuple[Endpoint, ...]:
    """In the order of fallback. Empty when no model is set."""
    names = [_split(entry.strip()) for entry in settings.name.split(",") if entry.strip()]
    if not names:
        if settings.name.strip():
            raise _bad_name(settings.name)
        return ()
    fallbacks = [_endpoint(*name, settings) for name in names[1:]]
    endpoints = (_first(*names[0], settings, fallbacks), *fallbacks)
    for endpoint in endpoints:
        _check_key(endpoint)
    return endpoints


def _split(entry: str) -> tuple[str, str]:
    provider, _, model = (part.strip() for part in entry.partition(":"))
    if provider.lower() not in PROVIDERS or not model or not model.isprintable():
        raise _bad_name(entry)
    return provider.lower(), model


def _bad_name(entry: str) -> InputError:
    return InputError(
        f"BYLEAVE_MODEL has {entry!r}, which is not PROVIDER:NAME; "
        f"put one of {', '.join(PROVIDERS)} before the model's name, as in ollama:qwen3."
    )


def _endpoint(provider: str, model: str, settings: ModelSettings) -> Endpoint:
    url = _HOSTED.get(provider) or _checked_url(
        getattr(settings, f"{provider}_url"), f"BYLEAVE_MODEL_{provider.upper()}_URL"
    )
    if provider == "ollama":
        return Endpoint(provider, model, url, "", "BYLEAVE_MODEL_KEY")
    key = getattr(settings, f"{provider}_key")
    return Endpoint(provider, model, url, key, f"{provider.upper()}_API_KEY")


def _first(
    provider: str, model: str, settings: ModelSettings, fallbacks: list[Endpoint]
) -> Endpoint:
    usual = _endpoint(provider, model, settings)
    url = _checked_url(settings.url, "BYLEAVE_MODEL_URL") if settings.url else usual.url
    # One key never serves two hosts: if a fallback takes the provider's key elsewhere,
    # the first model has only its own.
    taken = any(
        other.provider == provider and urlsplit(other.url)[:2] != urlsplit(url)[:2]
        for other in fallbacks
    )
    if settings.key or taken:
        return Endpoint(provider, model, url, settings.key, "BYLEAVE_MODEL_KEY")
    return Endpoint(provider, model, url, usual.key, usual.key_variable)


def _checked_url(url: str, variable: str) -> str:
    # The URL is not quoted back, since a wrong one may hold a password.
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or " " in url or not url.isprintable():
        raise InputError(f"{variable} is not an HTTP URL; write it as http://HOST:PORT/PATH.")
    if "@" in parts.netloc:
        raise InputError(
            f"{variable} holds a user name or password; give the key in BYLEAVE_MODEL_KEY instead."
        )
    return url


def _check_key(endpoint: Endpoint) -> None:
    key, vendor = endpoint.key, _HOSTED.get(endpoint.provider)
    if not key and vendor and endpoint.host == urlsplit(vendor).netloc:
        raise InputError(
            f"{endpoint.name} needs a key; set {endpoint.key_variable}, "
            "or take that model out of BYLEAVE_MODEL."
        )
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError(
            f"{endpoint.key_variable} holds a space or a character that no key has; copy it again."
        )
