"""Who a token belongs to, and an App's installation tokens."""

from datetime import UTC, datetime, timedelta

import jwt

from tests.support.fake_github import shapes
from tests.support.fake_github.routing import RefusalError, found, route
from tests.support.forge_proxy import Reply

INSTALLATION = 77


@route("GET", "/user")
def get_user(call):
    if call.actor is None:
        raise RefusalError(401, "Requires authentication")
    if call.actor.is_bot:
        raise RefusalError(403, "Resource not accessible by integration")
    return Reply.of(200, shapes.profile(call, call.actor.login))


@route("GET", "REPO/installation")
def get_installation(call):
    app = signed_app(call)
    found(app["installed"] or None)
    return Reply.of(200, shapes.installation(call, INSTALLATION, app))


@route("POST", "/app/installations/{installation}/access_tokens")
def create_token(call, installation):
    app = signed_app(call)
    found(installation == INSTALLATION or None)
    expiry = datetime.now(UTC) + timedelta(seconds=app["seconds"])
    token = call.hub.issue_token(f"{app['slug']}[bot]")
    return Reply.of(201, {"token": token, "expires_at": expiry.strftime("%Y-%m-%dT%H:%M:%SZ")})


def signed_app(call):
    app = found(call.hub.app)
    signed = call.request.headers.get("authorization", "").removeprefix("Bearer ")
    try:
        claims = jwt.decode(signed, app["key"], ["RS256"], issuer=str(app["id"]))
    except jwt.InvalidTokenError as error:
        raise RefusalError(401, "The JSON web token is not valid") from error
    if claims["exp"] - claims["iat"] > 600:
        raise RefusalError(401, "The JSON web token lasts too long")
    return app
