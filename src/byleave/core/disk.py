"""What to tell a person whose disk is full or cannot be written to."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from byleave.core.errors import UnavailableError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NEARLY_FULL_BYTES = 64_000


class DiskFullError(UnavailableError):
    """For a write that may have gone to any of several places."""

    def __init__(self, cause: str, path: object = None) -> None:
        where = path or "to the state folder, the temporary folder or the output"
        super().__init__(f"Cannot write {where} ({cause}); free some space and run it again.")


def is_disk_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in _NO_ROOM


def state_folder_error(what: str, folder: Path, cause: str) -> UnavailableError:
    """`what` failed in `folder`. SQLite's own `cause` is often just "disk I/O error"."""
    import shutil  # Every command loads this module, and few get here.

    remedy = "check its disk and permissions"
    with suppress(OSError):
        there = next(path for path in (folder, *folder.parents) if path.exists())
        if not os.access(there, os.W_OK):
            remedy = f"{there} is not writable for this user, so change that"
        elif shutil.disk_usage(there).free < _NEARLY_FULL_BYTES:
            remedy = "its disk is full, so free some space"
    return UnavailableError(
        f"Cannot {what} ({cause}); {remedy}, or set BYLEAVE_HOME to another folder."
    )
