"""Keeping a generated secret in a file that only its owner can read."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from byleave.core.errors import UnavailableError


def create_secret_file(path: Path, variable: str, secret: str = "") -> None:
    """`variable` is the setting that can hold it instead. With no `secret`, one is generated."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The file is private from the start, and appears whole. Of two racing servers one wins.
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write((secret or os.urandom(32).hex()).encode())
            draft.flush()
            os.link(draft.name, path)
    except OSError as error:
        raise UnavailableError(
            f"Cannot write {path} ({error.strerror}); set {variable} instead."
        ) from error
