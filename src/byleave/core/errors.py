"""Errors whose message is for the user: one sentence with the cause and the remedy.

Code tells them apart by their class or their `code`, never by their words.
"""

from typing import Literal

ErrorCode = Literal[
    "failed", "invalid", "not_found", "forbidden", "conflict", "unavailable",  # One for a class.
    "no_file", "no_bug", "no_tracker", "no_repository", "which_repository", "needs_pull",
    "unchanged", "unknown_value", "unknown_status",
]  # fmt: skip


class ByleaveError(Exception):
    exit_code = 2
    code: ErrorCode = "failed"

    def __init__(self, *args: object, code: ErrorCode | None = None) -> None:
        super().__init__(*args)
        self.code = code or self.code

    def __reduce__(self) -> tuple[object, ...]:
        """Copied between processes without `__init__`, whose arguments differ by subclass."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class InputError(ByleaveError):
    """The request or its input is wrong."""

    code: ErrorCode = "invalid"


class FieldError(InputError):
    """One named part of the request is missing or wrong."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


class NotFoundError(InputError):
    """No such thing within the caller's scope."""

    code: ErrorCode = "not_found"


class ForbiddenError(ByleaveError):
    """The caller may not do this."""

    code: ErrorCode = "forbidden"


class SecondPersonError(ForbiddenError):
    """The caller may not do this alone, and a colleague may."""


class ConflictError(ByleaveError):
    """Someone else got there first, or the thing changed meanwhile."""

    code: ErrorCode = "conflict"


class UnavailableError(ByleaveError):
    """Something that byleave depends on failed, so the work is incomplete."""

    exit_code = 3
    code: ErrorCode = "unavailable"


class RefusedError(UnavailableError):
    """Nothing was written, for certain: the target said no, or was never reached."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class UncertainError(UnavailableError):
    """A write went out and no clear answer came, so it may have been carried out."""


class UnknownCallerError(ByleaveError):
    """The caller has not proved who they are."""


class TooManyError(ByleaveError):
    """The same request will be welcome after `seconds`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class AbandonedError(ByleaveError):
    """Nobody waits for the answer any more."""

    def __init__(self) -> None:
        super().__init__("The caller left before the answer was ready.")


def message_of(error: Exception) -> str:
    """Not masked. An error that is not ours says little without its type."""
    return str(error) if isinstance(error, ByleaveError) else f"{type(error).__name__}: {error}"
