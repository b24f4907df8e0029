"""The entry point. Only the command that was asked for is imported."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from byleave import __version__
from byleave.core.errors import ByleaveError, InputError

COMMANDS = {
    "review": "Review a pull request, a branch, a commit range, staged work or a patch.",
    "docs": "Check that the docs keep up with a change, and draft what is missing.",
    "bugs": "Load a tracker, and learn what is on fire, stale or duplicated.",
    "ask": "Ask about the repository, its pull requests, policies and bugs.",
    "chat": "Ask in a conversation that can be resumed.",
    "inbox": "Approve, edit or reject what byleave proposes to write.",
    "mute": "Silence a rule or a finding.",
    "audit": "List tool calls, decisions and writes.",
    "runs": "List, show, resume and cancel runs.",
    "mcp": "Serve byleave's tools to an MCP client.",
    "serve": "Run the team server.",
    "worker": "Work on the team server's queue.",
    "admin": "Add users, and look after the team server.",
    "eval": "Measure byleave on cases with known answers.",
    "init": "Write commented config files.",
    "doctor": "Check the setup, and say how to mend it.",
    "demo": "See byleave at work on a sample repository, offline.",
}

_SHARED_OPTIONS = {"--debug": 0, "--org": 1, "--env-file": 1, "--format": 1}
_INTERRUPTED = 130


def main() -> NoReturn:
    # Imports make many objects and little garbage, and collecting during them is slow.
    gc.set_threshold(100_000, 20, 20)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def run(args: Sequence[str]) -> int:
    try:
        code = _dispatch(_command_first(list(args)))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("Interrupted.", _INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if "--debug" in args:
            raise
        if isinstance(error, ByleaveError):
            return _fail(str(error), error.exit_code)
        cause = f"{type(error).__name__}: {error}"
        return _fail(f"Stopped unexpectedly ({cause}); run it again with --debug to see where.", 3)
    return code


def _dispatch(args: list[str]) -> int:
    name = args[0] if args else "--help"
    if name in ("--help", "-h", "--version"):
        print(f"byleave {__version__}" if name == "--version" else _help())
        return 0
    if name not in COMMANDS:
        raise InputError(f"There is no command {name!r}; choose one of {', '.join(COMMANDS)}.")
    from byleave.cli.command import invoke

    return invoke(importlib.import_module(f"byleave.cli.commands.{name}").app, name, args[1:])


def _command_first(args: list[str]) -> list[str]:
    """Options that every command takes may also come before its name."""
    at = 0
    while at < len(args) and args[at].partition("=")[0] in _SHARED_OPTIONS:
        at += 1 + _SHARED_OPTIONS.get(args[at], 0)
    return args[at:] + args[:at] if at < len(args) else args


def _help() -> str:
    commands = "\n".join(f"  {name:<8} {summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: byleave COMMAND [OPTIONS]\n\n"
        "A teammate for a repository that writes nothing without your leave.\n\n"
        f"Commands:\n{commands}\n\n"
        "`byleave COMMAND --help` lists a command's options. `--version` prints the version.\n"
        "Exit codes: 0 done, 1 findings or a failed gate, 2 bad usage or input, 3 incomplete."
    )


def _fail(message: str, code: int) -> int:
    from byleave.guard.secrets import mask
    from byleave.guard.terminal import one_line

    print(f"byleave: {one_line(mask(message))}", file=sys.stderr)
    return code
