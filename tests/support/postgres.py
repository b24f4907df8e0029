"""A real PostgreSQL on a private socket, started once for a test process."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from byleave.core.identity import new_id
from tests.support.programs import missing


def unprivileged():
    """Options for `subprocess`, for servers that refuse to run as root."""
    return {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


@contextmanager
def server_folder():
    """A temporary folder that the unprivileged user owns."""
    with tempfile.TemporaryDirectory(prefix="byleave-test-") as folder:
        if owner := unprivileged():
            os.chown(folder, owner["user"], owner["group"])
        yield Path(folder)


@contextmanager
def run_postgres():
    """Gives the socket's folder, and a function that crashes the server and starts it again."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    programs = Path(next(filter(None, found), None) or missing("PostgreSQL")).parent
    with server_folder() as folder:

        def run(program, *args):
            command = [programs / program, "--pgdata", folder / "data", *args]
            subprocess.run(
                command, cwd=folder, stdout=subprocess.DEVNULL, check=True, **unprivileged()
            )

        run("initdb", "--username=byleave", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-c listen_addresses= -c unix_socket_directories={folder} -c fsync=off"
        control = ("pg_ctl", "--wait", "--log", folder / "log", "--options", options)
        run(*control, "start")
        try:
            yield folder, lambda: run(*control, "--mode=immediate", "restart")
        finally:
            run("pg_ctl", "--mode=immediate", "stop")


@pytest.fixture(scope="session")
def postgres_socket():
    with run_postgres() as (folder, _):
        yield folder


def new_database(socket):
    """The URL of an empty one."""
    name = f"test_{new_id()}"
    with psycopg.connect(
        host=str(socket), user="byleave", dbname="postgres", autocommit=True
    ) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return f"postgresql://byleave@/{name}?host={socket}"


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request, home, monkeypatch):
    """Runs the test on both databases. List it before `settings` or `runtime`."""
    if request.param == "postgresql":
        url = new_database(request.getfixturevalue("postgres_socket"))
        monkeypatch.setenv("BYLEAVE_DATABASE_URL", url)
    return request.param
