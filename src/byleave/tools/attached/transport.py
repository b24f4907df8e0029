"""Starting a server, or reaching one over HTTP, and listing its tools."""

import math
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, TextIO

import anyio
import httpx2
from mcp import Client, types
from mcp.client.sse import sse_client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from byleave.core.settings.attached import VARIABLE, Server

_MAX_PAGES = 20


@asynccontextmanager
async def opened(server: Server, folder: Path, errors: TextIO) -> AsyncIterator[Client]:
    """`folder` is where a program starts unless it has a `cwd`; `errors` takes what it logs."""
    given = (server.command, *server.args, *server.env.values(), *server.headers.values())
    if unset := re.search(VARIABLE, " ".join((*given, server.url, server.cwd))):
        raise ValueError(f"{unset[1]} is not set")
    with anyio.fail_after(server.timeout_seconds) as starting:
        async with AsyncExitStack() as stack:
            transport = await _transport(stack, server, folder, errors)
            # Checking a result against its schema could fail a call that was carried out.
            client = Client(transport, cache=None, validate_tool_results=False)
            await stack.enter_async_context(client)
            starting.deadline = math.inf
            yield client


async def listed_tools(client: Client) -> list[types.Tool]:
    tools, cursor = [], None
    for _ in range(_MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


async def _transport(stack: AsyncExitStack, server: Server, folder: Path, errors: TextIO) -> Any:
    if server.type == "sse" and server.url:
        return sse_client(server.url, server.headers, sse_read_timeout=24 * 3600)
    if server.url:
        timeout = httpx2.Timeout(server.timeout_seconds, read=None)
        http = httpx2.AsyncClient(headers=server.headers, timeout=timeout)
        await stack.enter_async_context(http)
        return streamable_http_client(server.url, http_client=http, keep_open_on_network_error=True)
    # Never the current folder: `npx` and `python -m` would run what a repository put there.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    cwd = folder / Path(server.cwd).expanduser()
    program = StdioServerParameters(
        command=server.command, args=list(server.args), env=server.env, cwd=cwd
    )
    return stdio_client(program, errors)
