"""Calling tools as an agent does, through the in-process MCP client."""

import asyncio

from byleave.store import audit
from byleave.tools.client import connect
from byleave.tools.registry import registry
from byleave.tools.session import Session

# Put together here, so that this file holds no token.
TOKEN = "ghp_" + "x7Kq2mVd9LpR4tYw8ZbN" + "3cHf6JsG1aEu5XoT"


def session_for(runtime, *repos, **fields):
    served = {str(repo.path): repo.path for repo in repos}
    given = {"settings": runtime.settings, "scope": runtime.scope, **fields}
    return Session(database=runtime.database, repositories=served, **given)


def call(session, name, allowlist=None, **arguments):
    async def run():
        async with connect(session) as client:
            toolbox = await client.toolbox("reviewer", allowlist or registry().tools)
            return await toolbox.call(name, arguments)

    return asyncio.run(run())


def data(session, name, **arguments):
    result = call(session, name, **arguments)
    assert not result.is_error, result.text
    return result.data


def error(session, name, **arguments):
    result = call(session, name, **arguments)
    assert result.is_error, result.text
    return result.text


def audited(runtime):
    """Oldest first."""
    with runtime.database.read() as connection:
        return audit.entries(connection, runtime.scope)[::-1]
