"""The `[server]` settings."""

from typing import Annotated, Literal

from byleave.core.settings.section import Section, about


class ServerSettings(Section, frozen=True):
    url: Annotated[
        str, about("The address at which people reach the server", pattern=r"^(https?://\S+)?$")
    ] = ""
    secret_key: Annotated[
        str, about("Signs and encrypts; unset means a generated one, for one machine", secret=True)
    ] = ""
    allowed_urls: Annotated[
        tuple[str, ...], about("Forges and trackers that may be connected, beside those set here")
    ] = ()
    proxies: Annotated[
        tuple[str, ...], about("Addresses or networks whose `X-Forwarded-For` is believed")
    ] = ()
    access_seconds: Annotated[int, about("Life of an access token", ge=1, le=86_400)] = 900
    sign_in_days: Annotated[int, about("How long an unused sign-in lasts", ge=1, le=365)] = 14
    password_kib: Annotated[
        int, about("Memory that Argon2 spends on one password", ge=8192, le=1_048_576)
    ] = 47_104
    body_kib: Annotated[int, about("Largest request body, uploads aside", ge=1)] = 2048
    upload_megabytes: Annotated[int, about("Largest uploaded export", ge=1)] = 500
    waiting: Annotated[
        int, about("Requests of one organisation that may wait before it gets 429", ge=0)
    ] = 1000
    parse_seconds: Annotated[
        float, about("Time that one request may spend reading a repository", gt=0, le=86_400)
    ] = 120
    retention_days: Annotated[
        int, about("Age at which ended work is deleted; 0 means never", ge=0, le=36_500)
    ] = 0
    metrics_token: Annotated[
        str, about("Bearer token for `/metrics`; unset means nobody may read them", secret=True)
    ] = ""
    log_level: Annotated[
        Literal["info", "warning", "error"],
        about("`info` logs every request; or `warning`, `error`"),
    ] = "info"
