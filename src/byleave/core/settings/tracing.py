"""The `[tracing]` settings. Tracing is off unless one of them names a place to send spans."""

from collections.abc import Iterator
from typing import Annotated
from urllib.parse import unquote

from byleave.core.settings.section import Section, about

_OTLP = "OTEL_EXPORTER_OTLP_"


class TracingSettings(Section, frozen=True):
    endpoint: Annotated[str, about("An OTLP/HTTP collector's base URL", env=f"{_OTLP}ENDPOINT")] = (
        ""
    )
    traces_endpoint: Annotated[
        str, about("The full URL for spans, in place of that", env=f"{_OTLP}TRACES_ENDPOINT")
    ] = ""
    headers: Annotated[
        str, about("`NAME=VALUE,...` for the collector", env=f"{_OTLP}HEADERS", secret=True)
    ] = ""
    traces_headers: Annotated[
        str,
        about("Headers for spans, in place of those", env=f"{_OTLP}TRACES_HEADERS", secret=True),
    ] = ""
    certificate: Annotated[
        str, about("PEM file to verify the collector with", env=f"{_OTLP}CERTIFICATE")
    ] = ""
    client_certificate: Annotated[
        str, about("PEM file to show to the collector", env=f"{_OTLP}CLIENT_CERTIFICATE")
    ] = ""
    client_key: Annotated[str, about("That certificate's key file", env=f"{_OTLP}CLIENT_KEY")] = ""
    service: Annotated[str, about("The service's name in traces", env="OTEL_SERVICE_NAME")] = (
        "byleave"
    )
    langfuse_url: Annotated[str, about("Langfuse's address", env="LANGFUSE_BASE_URL")] = ""
    langfuse_public_key: Annotated[
        str, about("The Langfuse project's public key", env="LANGFUSE_PUBLIC_KEY")
    ] = ""
    langfuse_secret_key: Annotated[
        str, about("The Langfuse project's secret key", env="LANGFUSE_SECRET_KEY", secret=True)
    ] = ""
    prompts: Annotated[bool, about("Put prompts, answers and tool results in spans, masked")] = (
        False
    )

    @property
    def is_wanted(self) -> bool:
        return bool(self.endpoint or self.traces_endpoint or self.langfuse_secret_key)

    def collector_headers(self) -> dict[str, str]:
        pairs = (pair.partition("=") for pair in (self.traces_headers or self.headers).split(","))
        return {name.strip(): unquote(value).strip() for name, _, value in pairs if value}

    def secrets(self) -> Iterator[str]:
        values = (value.rpartition(" ")[2] for value in self.collector_headers().values())
        return (value for value in values if len(value) >= 16)
