"""What a terminal shows while a command works."""

import os
import select
import subprocess
import sys

import pytest

from tests.support.cli import COMMAND

pytestmark = pytest.mark.slow

pty = pytest.importorskip("pty")

EXPORT = b"Key,Summary,Status,Created\nA-1,Fails,Open,2024-01-13\n"


@pytest.fixture
def terminal(home):
    """`terminal(*args, **streams)` starts a command, and gives it with the terminal's near end."""
    near, far = pty.openpty()
    started = []

    def start(*args, under=(), **streams):
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), far) | streams
        started.append(subprocess.Popen([*under, *COMMAND, *args], **ends))
        return started[-1], near

    yield start
    for process in started:
        with process:
            process.kill()
    os.close(near)
    os.close(far)


def until(near, end):
    shown = ""
    while end not in shown:
        shown += os.read(near, 65536).decode()
    return shown


def on_screen(shown):
    """The lines that stay, once each carriage return has had its effect."""
    lines = []
    for line in shown.split("\n"):
        left = ""
        for piece in line.split("\r"):
            left = piece + left[len(piece) :]
        lines.append(left.rstrip())
    return lines


def test_a_slow_command_shows_its_stage_and_leaves_no_trace(terminal):
    process, near = terminal("bugs", "import", "-", stdin=subprocess.PIPE)
    shown = until(near, " Reading (")
    process.communicate(EXPORT)
    assert on_screen(shown + until(near, "\n"))[0] == "A: 1 imported, 0 updated."


def test_piped_output_holds_none_of_it(terminal):
    process, near = terminal("bugs", "import", "-", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    shown = until(near, " s)")
    assert process.communicate(EXPORT)[0].startswith(b"A: 1 imported")
    assert on_screen(shown + os.read(near, 65536).decode()) == [""]


def test_a_command_with_no_stage_shows_its_name(terminal, repo):
    repo.commit({"a.py": ""})
    _, near = terminal("review", "--repo", repo.path, "--patch", "-", stdin=subprocess.PIPE)
    assert until(near, " s)").count(" byleave review (")


def test_nothing_is_shown_with_no_terminal_or_while_a_person_types(terminal):
    piped = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    unseen, _ = terminal("bugs", "import", "-", **piped)
    _, near = terminal("chat")
    until(near, "> ")
    assert select.select([near], [], [], 2)[0] == []
    assert unseen.communicate(EXPORT)[1] == b""


AS_A_SHELL = """
import fcntl, os, subprocess, sys, termios
os.setsid()
fcntl.ioctl(2, termios.TIOCSCTTY, 0)
group = 0 if sys.argv[1] == "behind" else None
sys.exit(subprocess.run(sys.argv[2:], process_group=group).returncode)
"""


def test_only_the_job_in_front_shows_it(terminal):
    def start(place):
        shell = (sys.executable, "-c", AS_A_SHELL, place)
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        return terminal("bugs", "import", "-", under=shell, **pipes)

    process, near = start("behind")
    assert select.select([near], [], [], 2.5)[0] == []
    assert process.communicate(EXPORT)[0].startswith(b"A: 1 imported")
    process, near = start("in front")
    until(near, " Reading (")
    process.communicate(EXPORT)
