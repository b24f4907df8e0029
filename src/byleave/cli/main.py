"""The entry point. Only the command that was asked for is imported.

Little is imported before `run` begins, since Ctrl-C until then prints a traceback.
"""

import atexit
import gc
import os
import sys
from contextlib import suppress

from byleave import __version__
from byleave.cli.commands import COMMANDS
from byleave.core.errors import ByleaveError, InputError

_SHARED_OPTIONS = {"--debug": 0, "--org": 1, "--env-file": 1, "--format": 1}
_INTERRUPTED = 130


def main() -> None:
    # Imports make many objects and little garbage, and collecting during them is slow.
    gc.set_threshold(250_000, 20, 20)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The first to be registered runs last. Taking thousands of modules apart after it is slow.
    ended: list[int] = []
    atexit.register(_leave, ended)
    try:
        ended.append(run(sys.argv[1:]))
        _end_quietly()
    except KeyboardInterrupt:  # A second one, while the first was reported.
        os._exit(_INTERRUPTED)
    sys.exit(ended[0])


def _leave(ended: list[int]) -> None:
    if not ended:  # Python has a traceback or an exit code of its own to give.
        return
    with suppress(OSError, ValueError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(ended[0])


def run(args: list[str]) -> int:
    try:
        code = _dispatch(_command_first(list(args)))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _interrupted()
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again on exit.
        _drop_output()
        return 1
    except Exception as error:
        if "--debug" in args:
            raise
        return _report(error)
    return code


def _dispatch(args: list[str]) -> int:
    name = args[0] if args else "--help"
    if name in ("--help", "-h", "--version"):
        print(f"byleave {__version__}" if name == "--version" else _help())
        return 0
    if name not in COMMANDS:
        raise InputError(f"There is no command {name!r}; choose one of {', '.join(COMMANDS)}.")
    from byleave.cli.app import invoke

    return invoke(name, args[1:])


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


def _report(error: Exception) -> int:
    from byleave.core.disk import DiskFullError, is_disk_full

    if isinstance(error, OSError) and is_disk_full(error):
        error = DiskFullError(error.strerror or "", error.filename)
    if isinstance(error, ByleaveError):
        return _fail(str(error), error.exit_code)
    # Python and extension modules wrap a Ctrl-C that arrives while a class or a module is made.
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
        return _interrupted()
    cause = f"{type(error).__name__}: {error}"
    return _fail(f"Stopped unexpectedly ({cause}); run it again with --debug to see where.", 3)


def _interrupted() -> int:
    print("byleave: Interrupted.", file=sys.stderr)
    return _INTERRUPTED


def _end_quietly() -> None:
    """From here on, neither Ctrl-C nor output that has no room can print a traceback."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()


def _drop_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, code: int) -> int:
    from byleave.guard.secrets import mask
    from byleave.guard.terminal import one_line

    print(f"byleave: {one_line(mask(message))}", file=sys.stderr)
    return code
