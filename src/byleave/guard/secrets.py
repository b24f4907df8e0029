"""Finding and masking secrets."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

MASK = "[masked]"

_PATTERNS = {
    "token": re.compile(r"\b(gh[pousr]_\w{36,}|AKIA[0-9A-Z]{16})\b"),
    "password": re.compile(r"(?i)password\s*=\s*[\"']([^\"'\s]{8,})[\"']"),
}


@dataclass(frozen=True)
class Secret:
    kind: str
    line: int
    value: str = field(repr=False)


def find_secrets(text: str, path: str = "") -> list[Secret]:
    return [
        Secret(kind, text.count("\n", 0, match.start(1)) + 1, match[1])
        for kind, pattern in _PATTERNS.items()
        for match in pattern.finditer(text)
    ]


def mask(text: str, path: str = "", known: Collection[str] = ()) -> str:
    """Masks the secrets found in the text, and the `known` values. Line numbers stay the same."""
    values = {secret.value for secret in find_secrets(text, path)}.union(known)
    for value in sorted(values, key=len, reverse=True):
        text = text.replace(value, MASK)
    return text
