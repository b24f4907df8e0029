"""A file's bytes as text and lines, however it was saved."""

import math
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# The likeliest first. Latin-1 reads any bytes, so the ASCII in any other encoding is still checked.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 8000


def decode(data: bytes) -> str:
    """The text of UTF-8, UTF-16 or Windows-1252 bytes, without a byte-order mark."""
    # ASCII is most of what is read, and need not wait for the library to load.
    return data.decode() if data.isascii() and b"\0" not in data else str(_best_match(data))


def encoding_of(data: bytes) -> str:
    """The name of the codec that reads `data` as `decode` does."""
    match = _best_match(data)
    return "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


def encode_like(text: str, data: bytes) -> bytes:
    """The text in the encoding and byte order of `data`. Raises UnicodeError if it cannot be."""
    match = _best_match(data)
    if not match.bom:
        return text.encode(match.encoding)
    orders = [""] if match.encoding == "utf_8" else ["_le", "_be"]
    forms = (f"\ufeff{text}".encode(match.encoding + order) for order in orders)
    return next(form for form in forms if form[:2] == data[:2])


def is_binary(data: bytes) -> bool:
    """Stricter than git, for which one NUL in a comment would hide a whole source file."""
    if b"\0" not in data[:_SAMPLE]:
        return False
    # One of the two cuts falls between the characters of any text in UTF-16.
    samples = (decode(data[:end]) for end in (_SAMPLE, _SAMPLE + 2))
    return all(_has_controls(one, max(1, len(one) // 20)) for one in samples)


def _has_controls(text: str, more_than: int) -> bool:
    return _CONTROL.subn("", text, count=more_than + 1)[1] > more_than


def _best_match(data: bytes) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    # Most bytes are valid UTF-16, so it counts without its mark only for text that starts like it.
    wide = ["utf_16_le", "utf_16_be"] if b"\0" in data[:2] else []
    # Judging how the text looks is most of the library's time, and decides only among those.
    matches = from_bytes(
        data,
        steps=5 if wide else 1,
        chunk_size=512 if wide else 1,
        cp_isolation=_ENCODINGS + wide,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # By looks alone, the library takes UTF-8 with box drawing in it for Windows-1252.
    return matches[0] if wide else min(matches, key=lambda one: _ENCODINGS.index(one.encoding))


def split_lines(text: str) -> list[str]:
    """Lines as git numbers them. `str.splitlines` also breaks at form feeds and the like."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return [line.removesuffix("\r") for line in lines] if "\r" in text else lines


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
