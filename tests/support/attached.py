"""Servers to attach: the real filesystem server on a folder, and one that tells about itself."""

import json
import os
import signal
import sys
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from byleave.core.settings import load_settings
from byleave.tools.attached.foreign import ATTACHED
from byleave.tools.attached.link import close_links
from tests.support.programs import missing, require_program
from tests.support.tools import call, session_for

_MODULES = Path(__file__).parent.parent / "node" / "node_modules" / "@modelcontextprotocol"
PROBE = {"command": sys.executable, "args": [str(Path(__file__).with_name("probe_server.py"))]}


class Files:
    def __init__(self, root):
        self.folder, self._pid = root / "served", root / "server.pid"
        self.folder.mkdir()

    def entry(self, **more):
        script = _MODULES / "server-filesystem" / "dist" / "index.js"
        if not script.is_file():
            missing("@modelcontextprotocol/server-filesystem")
        started = [require_program("node"), script, self.folder]
        args = ["-c", 'echo $$ > "$0"; exec "$@"', self._pid, *started]
        return {"command": require_program("sh"), "args": list(map(str, args)), **more}

    @property
    def pid(self):
        return int(self._pid.read_text())

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)

    @contextmanager
    def dying_at(self, name, leaving):
        """Kills the server once it has opened that file, which then holds `leaving`."""
        path = self.folder / name
        os.mkfifo(path)

        def wait_and_kill():
            with path.open("w"):
                path.unlink()
                path.write_text(leaving)
                self.kill()

        killer = threading.Thread(target=wait_and_kill, daemon=True)
        killer.start()
        yield str(path)
        killer.join(10)


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)


@pytest.fixture
def attach(runtime, tmp_path, monkeypatch):
    """`attach(NAME=entry)` sets the environment up, and gives a runtime with those servers."""

    def with_servers(**servers):
        path = tmp_path / "mcp.json"
        path.write_text(json.dumps({"mcpServers": servers}), "utf-8")
        monkeypatch.setenv("BYLEAVE_ATTACHED_FILE", str(path))
        return replace(runtime, settings=load_settings(os.environ))

    yield with_servers
    close_links()


def use(runtime, name, **arguments):
    return call(session_for(runtime), name, [ATTACHED, "get_proposal"], **arguments)
