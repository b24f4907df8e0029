"""Errors whose message is for the user: one sentence with the cause and the remedy."""


class ByleaveError(Exception):
    exit_code = 2


class InputError(ByleaveError):
    """The request or its input is wrong."""


class FieldError(InputError):
    """One named part of the request is missing or wrong."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


class NotFoundError(InputError):
    """No such thing within the caller's scope."""


class ForbiddenError(ByleaveError):
    """The caller may not do this."""


class SecondPersonError(ForbiddenError):
    """The caller may not do this alone, and a colleague may."""


class ConflictError(ByleaveError):
    """Someone else got there first, or the thing changed meanwhile."""


class UnavailableError(ByleaveError):
    """Something that byleave depends on failed, so the work is incomplete."""

    exit_code = 3


class UnknownCallerError(ByleaveError):
    """The caller has not proved who they are."""


class TooManyError(ByleaveError):
    """The same request will be welcome after `seconds`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def message_of(error: Exception) -> str:
    """Not masked. An error that is not ours says little without its type."""
    return str(error) if isinstance(error, ByleaveError) else f"{type(error).__name__}: {error}"
