"""Deleting the clones that nothing has used for long. One that is wanted again is fetched again."""

import shutil
from contextlib import suppress
from pathlib import Path

IDLE_DAYS = 90


def drop_idle_clones(in_use: Path) -> None:
    """Of every organisation. One that is being fetched, or cannot be deleted, is left for later.

    Ages are counted from the clone `in_use`, since a file server's clock may differ from ours.
    """
    from filelock import FileLock

    for folder in in_use.parents[1].glob("*/*.git"):
        # The lock's Timeout is an OSError too.
        with suppress(OSError):
            before = in_use.stat().st_mtime - IDLE_DAYS * 24 * 3600
            if folder.stat().st_mtime < before:
                with FileLock(folder.with_suffix(".lock"), timeout=0):
                    _drop(folder, before)


def _drop(folder: Path, before: float) -> None:
    """Renamed first, so that a crash leaves no half clone under its name."""
    aside = folder.with_suffix(".new")
    shutil.rmtree(aside, ignore_errors=True)
    if folder.stat().st_mtime < before:
        shutil.rmtree(folder.rename(aside))
