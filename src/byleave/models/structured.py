"""Reading a typed value out of a model's text."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_THINKING_START = re.compile(r"\s*<(think|thinking|reasoning)>", re.IGNORECASE)
# Some chat templates put the opening tag in the prompt, so that only the closing one is seen.
_THINKING_END = re.compile(r"^</think>[ \t\r]*$", re.MULTILINE)
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[\[\]{"\d-]')
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_MAX_CANDIDATES = 200
# Models often leave raw line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


class MalformedReplyError(ValueError):
    """The text holds no value of the shape. Its message is fit to quote in a repair prompt."""


def without_thinking(text: str) -> str:
    """Only leading reasoning goes: the same tags further on may be code that is being quoted."""
    while start := _THINKING_START.match(text):
        end = re.search(f"</{start[1]}>", text, re.IGNORECASE)
        text = text[end.end() :].lstrip() if end else ""
    end = _THINKING_END.search(text)
    if end and not text.lstrip().startswith(("{", "[", "```")):
        return text[end.end() :].lstrip()
    return text


def parse_reply(text: str, shape: type[T]) -> T:
    """The longest JSON value in the text must fit `shape`, a type that msgspec can decode.

    A shorter one is never taken in its place: `{"findings": []}` mentioned in passing must not
    pass for the answer when the real one is broken.
    """
    text = without_thinking(text)
    if not text.strip():
        raise MalformedReplyError("the answer is empty")
    candidates = islice(_candidates(text), _MAX_CANDIDATES)
    _, value = max(candidates, key=lambda found: found[0], default=(0, None))
    if value is None:
        raise MalformedReplyError("the answer holds no JSON")
    if isinstance(value, MalformedReplyError):
        raise value
    try:
        return msgspec.convert(_encodable(value), shape, strict=False)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise MalformedReplyError(f"the JSON has the wrong shape: {str(error)[:300]}") from error


def _candidates(text: str) -> Iterator[tuple[int, Any]]:
    """Each outermost JSON value with its length; for a broken one, the error in its place."""
    position = 0
    while start := _JSON_START.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            broken = MalformedReplyError(
                f"the JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}"
            )
            position = _end_of_brackets(text, start.start())
            yield position - start.start(), broken
        except (RecursionError, ValueError):
            yield len(text), MalformedReplyError("the JSON is nested too deeply or is too large")
            return
        else:
            yield position - start.start(), value


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth == 0:
            return token.end()
    return len(text)


def _encodable(value: Any) -> Any:
    """Half a surrogate pair is valid in JSON, and would fail wherever it is written later."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
