"""A save from a form that was filled in before somebody else's change is a conflict."""

from byleave.core.errors import ConflictError
from byleave.core.identity import digest


def version_of(*editable: object) -> str:
    return digest(repr(editable))[:16]


def require_fresh(read: str | None, present: str, what: str) -> None:
    """A caller that gives no version has not read one, and means to overwrite."""
    if read not in (None, present):
        raise ConflictError(f"Somebody has changed {what} meanwhile; look again, then save.")
