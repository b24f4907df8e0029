"""Which models the settings name, where each is served and which key it may be sent."""

import pkgutil
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from byleave.core.errors import InputError
from byleave.core.settings.model import ModelSettings
from byleave.models.providers import PROVIDERS, Provider

_VARIABLES = {one.name: one.variable for one in ModelSettings.describe("model")}
_LEAST_PROMPT_TOKENS = 1024
_OWN_KEY = _VARIABLES["key"]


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

    @property
    def record(self) -> Provider:
        return PROVIDERS[self.provider]

    @property
    def is_vendors(self) -> bool:
        """Whether the address is the vendor's own, and not a gateway's or a lookalike server's."""
        return self.host == urlsplit(self.record.url).netloc


def parse_models(settings: ModelSettings) -> tuple[Endpoint, ...]:
    """In the order of fallback. Empty when no model is set."""
    names = [_split(entry.strip()) for entry in settings.name.split(",") if entry.strip()]
    if not names:
        if settings.name.strip():
            raise _bad_name(settings.name)
        return ()
    fallbacks = [_endpoint(*name, settings) for name in names[1:]]
    endpoints = (_first(*names[0], settings, fallbacks), *fallbacks)
    context, output = settings.context_tokens, settings.output_tokens
    if context and output and context - output < _LEAST_PROMPT_TOKENS:
        raise InputError(
            f"An answer of {output:,} tokens leaves no room for a prompt in a context of "
            f"{context:,}; lower BYLEAVE_MODEL_OUTPUT_TOKENS, or unset it."
        )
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


def _endpoint(provider: str, model: str, settings: ModelSettings, url: str = "") -> Endpoint:
    record = PROVIDERS[provider]
    names = record.key_settings
    if not names:
        return Endpoint(provider, model, url or _usual_url(provider, settings), "", _OWN_KEY)
    name = next((name for name in names if getattr(settings, name)), names[0])
    url = url or _usual_url(provider, settings)
    return Endpoint(provider, model, url, getattr(settings, name), _VARIABLES[name])


def _usual_url(provider: str, settings: ModelSettings) -> str:
    record = PROVIDERS[provider]
    if record.url_setting:
        return _checked_url(getattr(settings, record.url_setting), _VARIABLES[record.url_setting])
    if "{region}" in record.url and not re.fullmatch(r"[a-z\d-]+", settings.aws_region):
        raise InputError(f"{provider} needs a region; set AWS_REGION, for example to us-east-1.")
    return record.url.format(region=settings.aws_region)


def _first(
    provider: str, model: str, settings: ModelSettings, fallbacks: list[Endpoint]
) -> Endpoint:
    url = settings.url and _checked_url(settings.url, _VARIABLES["url"])
    usual = _endpoint(provider, model, settings, url)
    # One key never serves two hosts: if a fallback takes the provider's key elsewhere,
    # the first model has only its own.
    taken = any(
        other.key_variable == usual.key_variable
        and urlsplit(other.url)[:2] != urlsplit(usual.url)[:2]
        for other in fallbacks
    )
    if settings.key or taken:
        return Endpoint(provider, model, usual.url, settings.key, _OWN_KEY)
    return usual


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
    key, record = endpoint.key, endpoint.record
    if not key and record.needs_key and (endpoint.is_vendors or not record.url):
        raise InputError(
            f"{endpoint.name} needs a key; set {endpoint.key_variable}, "
            "or take that model out of BYLEAVE_MODEL."
        )
    if not (key.isascii() and key.isprintable()) or " " in key:
        raise InputError(
            f"{endpoint.key_variable} holds a space or a character that no key has; copy it again."
        )


def import_backends(settings: ModelSettings) -> None:
    """Best done before other libraries: as it loads, pydantic-ai looks through all that have."""
    for endpoint in parse_models(settings):
        with suppress(ImportError):  # Opening the model names the extra that it needs.
            pkgutil.resolve_name(f"byleave.models.{endpoint.record.backend}")
