"""Deleting the clones that nothing has used for long. One that is wanted again is fetched again."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

IDLE_DAYS = 90


def drop_idle_clones(clones: Path) -> None:
    """Of every organisation. One that is being fetched, or cannot be deleted, is left for later."""
    from filelock import FileLock

    for folder in clones.glob("*/*.git"):
        # The lock's Timeout is an OSError too.
        with suppress(OSError):
            if _is_idle(folder):
                with FileLock(folder.with_suffix(".lock"), timeout=0):
                    _drop(folder)


def _is_idle(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > IDLE_DAYS * 24 * 3600


def _drop(folder: Path) -> None:
    """Renamed first, so that a crash leaves no half clone under its name."""
    aside = folder.with_suffix(".new")
    shutil.rmtree(aside, ignore_errors=True)
    if _is_idle(folder):
        shutil.rmtree(folder.rename(aside))
