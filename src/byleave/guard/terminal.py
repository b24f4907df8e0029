"""Text that cannot steer a terminal or a CI log."""

import re

# Control characters, and the marks that reorder text.
_STEERING = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# CI runners obey these in a step's output.
_LOG_COMMAND = re.compile(r"^([^\S\n]*:)(?=:)|(#)(?=#(?:vso)?\[)", re.MULTILINE)


def visible(text: str) -> str:
    """The text with its control characters as escapes. Tabs and line breaks stay."""
    return _STEERING.sub(lambda char: ascii(char[0])[1:-1], text.replace("\r\n", "\n"))


def printable(text: str) -> str:
    return _LOG_COMMAND.sub(lambda command: command[0] + "\u200b", visible(text))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))
