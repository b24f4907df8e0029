"""A real server on loopback, in a thread of the test process."""

import json
import os
import socket
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx2
import pytest

from byleave.accounts.people import add_user
from byleave.accounts.site import Site
from byleave.core.scope import Scope
from byleave.core.settings import load_settings
from byleave.server.app import create_app
from byleave.server.serving import Server, listen, local_url
from byleave.store.database import Database
from tests.support.postgres import new_database

PASSWORD = "correct horse battery"
METRICS_TOKEN = "for-the-tests-scraper"
VARIABLES = {
    "BYLEAVE_SERVER_METRICS_TOKEN": METRICS_TOKEN,
    # A test may connect a repository that no server of its own has.
    "BYLEAVE_QUEUE_POLL_SECONDS": "0",
    "BYLEAVE_QUEUE_SYNC_SECONDS": "0",
    "BYLEAVE_SERVER_PASSWORD_KIB": "8192",
    "BYLEAVE_REVIEW_SCANNERS": "false",
    "BYLEAVE_POLICY_SEMANTIC": "false",
}
IDLE = {"BYLEAVE_QUEUE_SERVE": "false"}
"""Jobs only wait, and no connected repository is polled."""


def eventually(find):
    end = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


@contextmanager
def leaving(client, method, path, body=None):
    """Sends a request, and hangs up when the block ends."""
    data = "" if body is None else json.dumps(body)
    head = (
        f"{method} {path} HTTP/1.1\r\nHost: here\r\nContent-Length: {len(data)}\r\n"
        f"Authorization: {client.headers['authorization']}\r\nContent-Type: application/json\r\n"
        "Accept: application/json, text/event-stream"
    )
    with socket.create_connection(("127.0.0.1", client.base_url.port)) as line:
        line.sendall(f"{head}\r\n\r\n{data}".encode())
        yield


def tool_call(name, **arguments):
    params = {"name": name, "arguments": arguments}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


class Served:
    def __init__(self, site, app, url, cleanup):
        self.site, self.app, self.url = site, app, url
        self._transport = cleanup.enter_context(httpx2.HTTPTransport())
        self._clients = {}
        self.stranger = self.client()

    def client(self, token=None):
        """Its paths start from /api/v1."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx2.Client(
            base_url=f"{self.url}/api/v1",
            headers=headers,
            transport=self._transport,
            trust_env=False,
            timeout=60,
        )

    def runtime(self, org="default"):
        return self.site.runtime(Scope(org, "tester"))

    def user(self, role="admin", org="default", name=None):
        """A signed-in client, whose user `NAME@ORG.test` is added on first use."""
        email = f"{name or role}@{org}.test"
        if email not in self._clients:
            add_user(self.runtime(org), email, role, PASSWORD)
            grant = self.stranger.post("/auth/login", json={"email": email, "password": PASSWORD})
            self._clients[email] = self.client(grant.json()["access_token"])
        return self._clients[email]


@contextmanager
def serving(variables, *work):
    """`variables` stands for the environment, and has at least BYLEAVE_HOME."""
    settings = load_settings({**VARIABLES, **variables})
    with ExitStack() as cleanup:
        database = Database(settings)
        cleanup.callback(database.close)
        site = Site.open(settings, database)
        app = create_app(site, *work)
        listener = cleanup.enter_context(listen("127.0.0.1", 0))
        url, running = local_url(listener), Server(app)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        cleanup.callback(thread.join)
        cleanup.callback(setattr, running, "should_exit", True)
        while not running.started:
            assert thread.is_alive()
            time.sleep(0.01)
        yield Served(site, app, url, cleanup)


@pytest.fixture
def server():
    """One for a test, from the environment. List what sets variables before it."""
    with serving(os.environ) as served:
        yield served


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def module_variables(request, tmp_path_factory):
    """A state folder and each database in turn, for a server that a module shares."""
    variables = {"BYLEAVE_HOME": str(tmp_path_factory.mktemp("home")), **IDLE}
    if request.param == "postgresql":
        variables["BYLEAVE_DATABASE_URL"] = new_database(request.getfixturevalue("postgres_socket"))
    return variables


@pytest.fixture(scope="module")
def shared_server(module_variables):
    with serving(module_variables) as served:
        yield served
