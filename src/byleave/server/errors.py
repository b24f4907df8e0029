"""The one shape of every error."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.exceptions import HTTPException

from byleave.core import errors
from byleave.core.text import shorten
from byleave.guard.secrets import mask
from byleave.server.logs import REQUEST_ID
from byleave.server.wording import for_the_web

Code = Literal[
    "invalid",
    "unauthenticated",
    "forbidden",
    "second_person",
    "not_found",
    "wrong_method",
    "too_slow",
    "conflict",
    "too_large",
    "too_many",
    "internal",
    "unavailable",
]
_CODES: dict[int, Code] = {
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    408: "too_slow",
    409: "conflict",
    413: "too_large",
    414: "too_large",
    429: "too_many",
    500: "internal",
    503: "unavailable",
}
_STATUSES = {
    errors.UnknownCallerError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooManyError: 429,
    errors.UnavailableError: 503,
}
_ROUTING = {
    "Not Found": "There is nothing at this address; /docs lists the routes.",
    "Method Not Allowed": "This address does not take that method; /docs lists those that it does.",
}
# What a person can get wrong in a form. Only a program sends a wrong type.
_LIMITS = {
    r"Expected `str` of length <= (\d+)": r"is too long; use at most \1 characters",
    r"Expected `str` of length >= (\d+)": r"is too short; its least length is \1",
    r"Expected `str` matching": "is empty or not in the right form; check it",
    r"Expected `array` of length <= (\d+)": r"has too many entries; give at most \1",
    r"Expected `(?:int|float)` >= (\S+)": r"is too small; give at least \1",
    r"Expected `(?:int|float)` <= (\S+)": r"is too large; give at most \1",
}
_RETRY_SECONDS = 2
_MAX_CHARS = 1000

EXPLAINED = (
    errors.ByleaveError,
    HTTPException,
    RequestValidationError,
    msgspec.ValidationError,
    PoolTimeoutError,
)


@dataclass(frozen=True)
class Problem:
    code: Code
    message: str
    """One sentence with the cause and the remedy."""
    field: str | None = None
    request_id: str | None = None
    """Finds the request in the server's log."""


@dataclass(frozen=True)
class ErrorAnswer:
    error: Problem


def problem(status: int, message: str, field: str | None = None) -> Problem:
    encodable = message.encode("utf-8", "replace").decode()
    said = shorten(mask(encodable), _MAX_CHARS)
    return Problem(_CODES.get(status, "invalid"), said, field, REQUEST_ID.get())


def respond(status: int, said: Problem, headers: Mapping[str, str] | None = None) -> Response:
    usual = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": str(_RETRY_SECONDS)}}
    headers = {**usual.get(status, {}), **(headers or {})}
    return Response(msgspec.json.encode(ErrorAnswer(said)), status, headers, "application/json")


def explain(request: Request, error: Exception) -> tuple[int, Problem]:
    """For one of `EXPLAINED`."""
    if isinstance(error, HTTPException):
        status = error.status_code
        return status, problem(status, _ROUTING.get(error.detail, error.detail))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"][1:]))
        return 400, problem(
            400, f"The parameter {name} is wrong ({first['msg']}); see /docs.", name
        )
    if isinstance(error, msgspec.ValidationError):
        named = re.search(r"at `\$\.([^`]+)`$", str(error)) or re.search(
            "field `([^`]+)`$", str(error)
        )
        field = named[1] if named else None
        for pattern, words in _LIMITS.items():
            if field and (broken := re.match(pattern, str(error))):
                return 400, problem(400, f"The field {field} {broken.expand(words)}.", field)
        return 400, problem(400, f"The body is wrong ({error}); see /docs.", field)
    if isinstance(error, PoolTimeoutError):
        return 503, problem(503, "The database is busy; try again shortly.")
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    home = str(request.app.state.site.settings.home)
    field = error.field if isinstance(error, errors.FieldError) else None
    message = masked(request, str(error)).replace(home, "$BYLEAVE_HOME")
    said = problem(status, for_the_web(message), field)
    if isinstance(error, errors.SecondPersonError):
        said = replace(said, code="second_person")
    return status, said


def masked(request: Request, text: str) -> str:
    """Without the operator's secrets, and without those of the caller's organisation."""
    operator = request.app.state.site.settings
    own = getattr(request.state, "settings", operator)
    return mask(text, known={*operator.distinctive_secrets(), *own.distinctive_secrets()})


async def answer_error(request: Request, error: Exception) -> Response:
    headers = error.headers if isinstance(error, HTTPException) else None
    if isinstance(error, errors.TooManyError):
        headers = {"Retry-After": str(error.seconds)}
    return respond(*explain(request, error), headers)
