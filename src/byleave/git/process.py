"""Starting git so that it runs nothing else and asks nothing."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from byleave.core.disk import DiskFullError
from byleave.core.errors import InputError, UnavailableError

SAFE_GIT = (
    "git",
    "--no-pager",
    "--no-replace-objects",
    "-c", f"core.hooksPath={os.devnull}",
    "-c", "core.fsmonitor=false",
    "-c", "core.splitIndex=false",
    "-c", "core.quotePath=false",
    "-c", "gc.auto=0",
    "-c", "maintenance.auto=false",
    "-c", "log.showSignature=false",
    "-c", "diff.suppressBlankEmpty=false",
)  # fmt: skip

OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
"""For reading history, which a partial clone would otherwise download one object at a time."""

# Git sets these for hooks, and they would point every command at the hook's repository.
_LOCATING = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_DIFF_OPTS",
    # Some editors set these, and a search by glob would then find nothing.
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
)
_NO_ROOM = re.compile(
    rb"^(?:fatal|error): .*(No space left on device|Disk quota exceeded|Out of diskspace)", re.M
)


class GitError(UnavailableError):
    def __init__(self, command: str, stderr: bytes) -> None:
        lines = stderr.decode("utf-8", "replace").strip().splitlines() or ["no message"]
        errors = [line for line in lines if line.startswith(("fatal: ", "error: "))]
        self.cause = (errors[0].partition(": ")[2] if errors else lines[-1]).rstrip(".")
        super().__init__(f"git {command} failed: {self.cause}.")


def git_environment(extra: Mapping[str, str]) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _LOCATING}
    quiet = {"GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
    return {**inherited, **quiet, **extra}


def run_git(
    args: Sequence[str],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    ok: tuple[int, ...] = (0,),
) -> bytes:
    try:
        done = subprocess.run(
            [*SAFE_GIT, *args],
            cwd=cwd,
            env=git_environment(env or {}),
            input=stdin,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError as error:
        if cwd and not cwd.is_dir():
            raise InputError(f"The folder {cwd} does not exist; check the path.") from error
        raise InputError("git is not on the PATH; install it.") from error
    if done.returncode not in ok:
        # Not a GitError, which callers take for a fault of the patch, the work or the forge.
        if no_room := _NO_ROOM.search(done.stderr):
            raise DiskFullError(no_room[1].decode())
        command = next(arg for arg in args if not arg.startswith("-") and "=" not in arg)
        raise GitError(command, done.stderr)
    return done.stdout


def decode_path(raw: bytes) -> str:
    """Bytes that are not UTF-8 become `\\xNN`, so that a path is always printable and storable."""
    return raw.decode("utf-8", "backslashreplace")
