"""An OpenID Connect provider: the code flow with PKCE, and the checks on what it answers."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

import httpx2
import msgspec
from authlib.oauth2.auth import ClientAuth
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri, prepare_token_request
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry

from byleave.core.errors import UnavailableError, UnknownCallerError
from byleave.core.settings.sso import SsoSettings
from byleave.http.client import open_client
from byleave.http.network import is_private_channel

Shape = TypeVar("Shape")
# Only those with a public key: never `none`, and none that the client's secret could sign.
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"]
_BASIC, _POST = "client_secret_basic", "client_secret_post"
_SECONDS, _MAX_BYTES, _CLOCK_SKEW_SECONDS, _KEPT_SECONDS = 10, 1_000_000, 60, 300


class BadReplyError(UnknownCallerError):
    """The provider took the code, and its answer failed a check."""

    def __init__(self, cause: str) -> None:
        super().__init__("The provider's reply is not valid; sign in again, or tell an admin.")
        self.cause = cause


class _ClientRefusedError(UnavailableError):
    pass


@dataclass(frozen=True)
class Attempt:
    """What ties the provider's reply to the browser that asked for it."""

    state: str
    nonce: str
    verifier: str
    return_url: str


class _Metadata(msgspec.Struct, frozen=True):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str = ""
    token_endpoint_auth_methods_supported: tuple[str, ...] = (_BASIC,)


class _Tokens(msgspec.Struct, frozen=True):
    id_token: str
    access_token: str


def sign_in_url(options: SsoSettings, attempt: Attempt) -> str:
    return prepare_grant_uri(
        _metadata(options.issuer).authorization_endpoint,
        options.client_id,
        "code",
        attempt.return_url,
        " ".join(dict.fromkeys(("openid", *options.scopes))),
        attempt.state,
        nonce=attempt.nonce,
        code_challenge=create_s256_code_challenge(attempt.verifier),
        code_challenge_method="S256",
    )


def claims_for(options: SsoSettings, attempt: Attempt, code: str) -> dict[str, Any]:
    """What the provider says of the person, once its signed answer has passed every check."""
    metadata = _metadata(options.issuer)
    tokens = _exchange(options, metadata, attempt, code)
    keys: Any = _ask(metadata.jwks_uri, dict)
    try:
        registry = JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
        token = jwt.decode(tokens.id_token, KeySet.import_key_set(keys), registry=registry)
        CodeIDToken(
            token.claims,
            token.header,
            {
                "iss": {"essential": True, "value": metadata.issuer},
                "aud": {"essential": True, "value": options.client_id},
                "sub": {"essential": True},
            },
            {
                "client_id": options.client_id,
                "nonce": attempt.nonce,
                "access_token": tokens.access_token,
            },
        ).validate(leeway=_CLOCK_SKEW_SECONDS)
    except (JoseError, ValueError, KeyError, TypeError) as error:
        raise BadReplyError(str(error)[:200]) from None
    claims = token.claims
    by_group = options.admin_groups or options.engineer_groups
    is_thin = "email_verified" not in claims or (by_group and options.groups_claim not in claims)
    if is_thin and metadata.userinfo_endpoint:
        bearer = {"authorization": f"Bearer {tokens.access_token}"}
        more = _ask(metadata.userinfo_endpoint, dict, bearer)
        if more.get("sub") != claims["sub"]:
            raise BadReplyError("The userinfo is of another subject.")
        claims.setdefault(options.groups_claim, more.get(options.groups_claim))
        # An address and the word that it is verified must come from the same answer.
        if "email_verified" in more and claims.get("email") in (None, more.get("email")):
            claims |= {"email": more.get("email"), "email_verified": more["email_verified"]}
        claims.setdefault("name", more.get("name"))
    return claims


def _exchange(options: SsoSettings, metadata: _Metadata, attempt: Attempt, code: str) -> _Tokens:
    form = prepare_token_request(
        "authorization_code", "", attempt.return_url, code=code, code_verifier=attempt.verifier
    )

    def signed_by(method: str) -> _Tokens:
        client = ClientAuth(options.client_id, options.client_secret, method)
        kind = {"content-type": "application/x-www-form-urlencoded"}
        url, headers, body = client.prepare("POST", metadata.token_endpoint, kind, form)
        return _ask(url, _Tokens, dict(headers), body)

    offered = metadata.token_endpoint_auth_methods_supported
    if not options.client_secret:
        return signed_by("none")
    if _POST not in offered:
        return signed_by(_BASIC)
    if _BASIC in offered:
        # A provider that offers both may hold each client to the one that it was registered with.
        with suppress(_ClientRefusedError):
            return signed_by(_BASIC)
    return signed_by(_POST)


def _metadata(issuer: str) -> _Metadata:
    return _discover(issuer, time.monotonic() // _KEPT_SECONDS)


@lru_cache(maxsize=1)
def _discover(issuer: str, _period: float) -> _Metadata:
    """Kept for a while, since any stranger can begin a sign-in."""
    found = _ask(f"{issuer.rstrip('/')}/.well-known/openid-configuration", _Metadata)
    if found.issuer.rstrip("/") != issuer.rstrip("/"):
        raise UnavailableError(
            f"The provider calls itself {found.issuer[:200]!r}; the operator must check sso.issuer."
        )
    urls = (found.authorization_endpoint, found.token_endpoint, found.jwks_uri)
    if not all(map(is_private_channel, (*urls, found.userinfo_endpoint or issuer))):
        raise UnavailableError("The provider names an address without HTTPS; tell the operator.")
    return found


def _ask(url: str, shape: type[Shape], headers: Any = None, form: Any = None) -> Shape:
    try:
        with open_client(url, _SECONDS, headers=headers, max_bytes=_MAX_BYTES) as client:
            answer = client.request("POST" if form else "GET", url, content=form)
        if form and answer.status_code in (400, 401):
            if answer.status_code == 401 or "invalid_client" in answer.text:
                raise _ClientRefusedError(
                    "The provider refused byleave's client id or secret; tell the operator."
                )
            raise UnknownCallerError("The provider's reply is used or expired; sign in again.")
        return msgspec.json.decode(answer.raise_for_status().content, type=shape)
    except (httpx2.HTTPError, httpx2.InvalidURL, msgspec.DecodeError):
        raise UnavailableError(
            f"The provider gave no usable answer at {url}; try again, or tell the operator."
        ) from None
