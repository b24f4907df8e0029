"""Asking ruff for Python's certain errors, with nothing of the repository's but the text."""

import os
import subprocess
import tempfile
from pathlib import Path

import msgspec
from ruff import find_ruff_bin  # type: ignore[import-untyped]

from byleave.core.errors import UnavailableError

SYNTAX_ERROR = "invalid-syntax"
UNDEFINED_NAME = "F821"
UNDEFINED_EXPORT = "F822"

# Python refuses to compile these, though they parse.
_REFUSED = "F404 F407 F622 F701 F702 F706 F707 PLE0115 PLE0117 PLE0118 PLE1700"
# These raise whenever the line runs.
_FORMATS = "F501 F502 F503 F505 F506 F507 F508 F509 F521 F524 F525"
RULES = {
    SYNTAX_ERROR: "lint.syntax-error",
    **dict.fromkeys(_REFUSED.split(), "lint.syntax-error"),
    **dict.fromkeys((UNDEFINED_NAME, UNDEFINED_EXPORT, "F823"), "lint.undefined-name"),
    **dict.fromkeys(_FORMATS.split(), "lint.format-string"),
}
_FLAGS = (
    *("--isolated", "--ignore-noqa", "--no-cache", "--no-fix", "--no-respect-gitignore"),
    *("--exit-zero", "--output-format=json", "--target-version=py315"),
    "--select=" + ",".join(code for code in RULES if code != SYNTAX_ERROR),
)
_SECONDS = 300


class Place(msgspec.Struct, frozen=True):
    row: int
    column: int


class Diagnostic(msgspec.Struct, frozen=True):
    code: str
    message: str
    filename: str
    location: Place


def diagnose(sources: list[tuple[str, str]]) -> list[list[Diagnostic]]:
    """For each path and text, its errors in order. One process reads them all."""
    found: list[list[Diagnostic]] = [[] for _ in sources]
    with tempfile.TemporaryDirectory() as scratch:
        for number, (path, text) in enumerate(sources):
            name = f"{number}.pyi" if path.endswith(".pyi") else f"{number}.py"
            Path(scratch, name).write_bytes(text.encode())
        for diagnostic in _run(scratch):
            if diagnostic.code in RULES:
                found[int(Path(diagnostic.filename).stem)].append(diagnostic)
    return found


def _run(folder: str) -> list[Diagnostic]:
    try:
        done = subprocess.run(
            [find_ruff_bin(), "check", *_FLAGS, "."],
            cwd=folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("RUFF_")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = type(error).__name__
        raise UnavailableError(f"ruff did not run ({cause}); reinstall byleave.") from error
    if done.returncode:
        raise RuffCrashError(f"ruff stopped with exit code {done.returncode}.")
    return msgspec.json.decode(done.stdout, type=list[Diagnostic])


class RuffCrashError(UnavailableError):
    """Some file was too much for it."""
