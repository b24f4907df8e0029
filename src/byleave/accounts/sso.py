"""Single sign-on: which account the provider's person gets, and with which role."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection

from byleave.accounts import provider
from byleave.accounts.askers import fail_forbidden
from byleave.accounts.callers import require_open
from byleave.accounts.people import add_member, change_member
from byleave.accounts.provider import Attempt, BadReplyError
from byleave.accounts.signing_in import Grant, admit_guess, count_wrong_guess, sign_in
from byleave.accounts.site import Site
from byleave.core.errors import (
    ConflictError,
    ForbiddenError,
    NotFoundError,
    TooManyError,
    UnknownCallerError,
)
from byleave.core.identity import digest, now
from byleave.core.scope import Role, Scope
from byleave.core.settings.sso import SsoSettings
from byleave.store.accounts import credentials, users
from byleave.store.accounts.users import User
from byleave.store.audit import Event, entries_about, record
from byleave.store.watches import add_delivery

RETURN_PAGE = "/welcome/sso"
ATTEMPT_LIFE = timedelta(minutes=10)


def begin(site: Site, base_url: str) -> tuple[str, str]:
    """The provider's page, and the signed attempt that the browser keeps until it is back."""
    state, nonce, verifier = (secrets.token_urlsafe(32) for _ in range(3))
    attempt = Attempt(state, nonce, verifier, base_url + RETURN_PAGE)
    url = provider.sign_in_url(_options(site), attempt)
    return url, site.keys.sign("sso", now() + ATTEMPT_LIFE, **vars(attempt))


def finish(site: Site, kept: str, state: str, code: str, address: str) -> Grant:
    options, held = _options(site), site.keys.claims("sso", kept)
    if held is None or not hmac.compare_digest(held["state"].encode(), state.encode()):
        raise UnknownCallerError("This sign-in is over, or began elsewhere; sign in again.")
    attempt = Attempt(held["state"], held["nonce"], held["verifier"], held["return_url"])
    scope, who = Scope(options.org, "sso"), "unknown"
    try:
        claims = provider.claims_for(options, attempt, code)
        who = str(claims.get("email") or claims["sub"])[:254]
        with site.database.write() as connection:
            # Taken once, as a webhook's delivery is, even if the provider takes its code twice.
            if not add_delivery(connection, scope.org, digest("sso", attempt.state)):
                raise BadReplyError("It was replayed.")
            users.ensure_organisation(connection, scope.org)
            users.lock_organisation(connection, scope)
            user = _account(connection, scope, options, claims)
            role = _role(options, claims) or user.role
            # An admin reaches every repository, and only an admin lifts a limit.
            if role == "admin" and user.repositories is not None:
                role = "engineer"
            if role != user.role:
                # The organisation's only admin stays one.
                with suppress(ConflictError):
                    user = change_member(connection, scope, user.id, role=role)
                fail_forbidden(connection, scope)
    except (ForbiddenError, UnknownCallerError) as error:
        cause = error.cause if isinstance(error, BadReplyError) else str(error)
        details = {"address": address, "cause": cause}
        with suppress(TooManyError):
            if not isinstance(error, ForbiddenError | BadReplyError):
                # Any stranger can make a code up, so only the first few are logged.
                admit_guess(site.database, f"sso {address}", address)
                count_wrong_guess(site.database, f"sso {address}", address, [])
            with site.database.write() as connection:
                record(connection, scope, Event("user.sign_in", who, "refused", details=details))
        raise
    return sign_in(site, user, limited=True)


def _options(site: Site) -> SsoSettings:
    if not site.settings.sso.issuer:
        raise NotFoundError("This server has no single sign-on; sign in with a password.")
    require_open(site, site.settings.sso.org)
    return site.settings.sso


def _account(
    connection: Connection, scope: Scope, options: SsoSettings, claims: dict[str, Any]
) -> User:
    """The email counts only the first time, and only if the provider has verified it."""
    identity = f"{claims['iss']} {claims['sub']}"
    if known := users.user_with_identity(connection, scope, identity):
        return known
    email = claims.get("email")
    # Amazon Cognito writes the value as text, and Microsoft Entra has a claim of its own.
    verified = claims.get("email_verified", claims.get("xms_edov")) in (True, "true")
    # Outside ASCII, two different addresses can have the same lower case.
    if not (verified and isinstance(email, str) and email.isascii() and "@" in email):
        raise ForbiddenError("The provider gave no verified email for you; verify it there first.")
    email = email.lower()
    user = next((u for u in users.users_with_email(connection, email) if u.org == scope.org), None)
    if user is None:
        # Whoever was removed may have been limited, and would come back with no limit.
        past = {one.action for one in entries_about(connection, scope, [email])}
        if "user.remove" in past or email.partition("@")[2] not in map(str.lower, options.domains):
            raise ForbiddenError(f"{email} has no account here; ask an admin for an invitation.")
        role, name = _role(options, claims) or options.role, str(claims.get("name") or "")[:200]
        user = add_member(connection, scope, email, role, name if name.isprintable() else "")
    elif (user.identity or "").startswith(f"{claims['iss']} "):
        raise ForbiddenError(f"{email} is tied to another account at the provider; ask an admin.")
    elif not user.has_joined and not credentials.spend_invitation(connection, user):
        raise ForbiddenError("Your invitation has expired; ask an admin for a new one.")
    users.change_user(connection, scope, user.id, identity=identity)
    record(connection, scope, Event("user.sso", email, details={"identity": identity}))
    return replace(user, identity=identity)


def _role(options: SsoSettings, claims: dict[str, Any]) -> Role | None:
    """None if roles do not come from groups."""
    if not (options.admin_groups or options.engineer_groups):
        return None
    given = claims.get(options.groups_claim)
    # Entra does this past 200 groups. Taking it for none would demote the person.
    if given is None and options.groups_claim in (claims.get("_claim_names") or ()):
        raise ForbiddenError(
            "The provider left your groups out; ask the operator to have it send only byleave's."
        )
    groups = given if isinstance(given, list) else [given]
    if any(group and group in options.admin_groups for group in groups):
        return "admin"
    is_engineer = any(group and group in options.engineer_groups for group in groups)
    return "engineer" if is_engineer else options.role
