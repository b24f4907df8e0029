"""Asking ruff for Python's certain errors, with nothing of the repository's but the text."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from ruff import find_ruff_bin  # type: ignore[import-untyped]

from byleave.core.errors import UnavailableError
from byleave.core.scratch import scratch_folder

SYNTAX_ERROR = "invalid-syntax"
UNDEFINED_NAME = "F821"
UNDEFINED_EXPORT = "F822"

# Python refuses to compile these, though they parse.
_REFUSED = "F404 F407 F622 F701 F702 F706 F707 PLE0115 PLE0117 PLE0118 PLE1700"
# These raise whenever the line runs.
_FORMATS = "F501 F502 F503 F505 F506 F507 F508 F509 F521 F524 F525"
RULE_OF_CODE = {
    SYNTAX_ERROR: "lint.syntax-error",
    **dict.fromkeys(_REFUSED.split(), "lint.syntax-error"),
    **dict.fromkeys((UNDEFINED_NAME, UNDEFINED_EXPORT, "F823"), "lint.undefined-name"),
    **dict.fromkeys(_FORMATS.split(), "lint.format-string"),
}
_FLAGS = (
    "--isolated", "--ignore-noqa", "--no-cache", "--no-fix", "--no-respect-gitignore",
    "--exit-zero", "--output-format=json", "--target-version=py315",
    "--select=" + ",".join(code for code in RULE_OF_CODE if code != SYNTAX_ERROR),
)  # fmt: skip
_SECONDS = 300
_THREADS = 2
# Its need grows with the square of how often one scope assigns one name. Other code takes up to
# 50 bytes a character in each thread.
_MEMORY = 400_000_000
_MEMORY_A_CHARACTER = 150


class Location(msgspec.Struct, frozen=True):
    row: int
    column: int


class Diagnostic(msgspec.Struct, frozen=True):
    code: str
    message: str
    filename: str
    location: Location


def diagnose(sources: list[tuple[str, str]]) -> list[list[Diagnostic]]:
    """For each path and text, its errors in order. One process reads them all."""
    found: list[list[Diagnostic]] = [[] for _ in sources]
    with scratch_folder() as scratch:
        for number, (path, text) in enumerate(sources):
            name = f"{number}.pyi" if path.endswith(".pyi") else f"{number}.py"
            Path(scratch, name).write_bytes(text.encode())
        largest = max((len(text) for _, text in sources), default=0)
        for diagnostic in _run(scratch, _MEMORY + _MEMORY_A_CHARACTER * largest):
            if diagnostic.code in RULE_OF_CODE:
                found[int(Path(diagnostic.filename).stem)].append(diagnostic)
    return found


def _run(folder: Path, memory: int) -> list[Diagnostic]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RUFF_")}
    try:
        with subprocess.Popen(
            [find_ruff_bin(), "check", *_FLAGS, "."],
            cwd=folder,
            # Each thread takes some of the memory that it is allowed.
            env=inherited | {"RAYON_NUM_THREADS": str(_THREADS)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as ruff:
            try:
                _limit_memory(ruff.pid, memory)
                output, errors = ruff.communicate(timeout=_SECONDS)
            finally:
                ruff.kill()
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = type(error).__name__
        raise UnavailableError(f"ruff did not run ({cause}); reinstall byleave.") from error
    if ruff.returncode and b"memory allocation" in errors:
        raise RuffCrashError(
            f"ruff needs more than {memory // 10**6:,} MB for this file; split its longest "
            "function, or list it under `ignore` in .byleave.toml."
        )
    if ruff.returncode:
        raise RuffCrashError(f"ruff stopped with exit code {ruff.returncode}.")
    return msgspec.json.decode(output, type=list[Diagnostic])


def _limit_memory(process: int, size: int) -> None:
    """Only Linux can limit another process."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError):  # It has ended, or its limit is lower already.
            resource.prlimit(process, resource.RLIMIT_CORE, (0, 0))
            resource.prlimit(process, resource.RLIMIT_DATA, (size, size))


class RuffCrashError(UnavailableError):
    """Some file was too much for it."""
