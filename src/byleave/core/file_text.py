"""A file's bytes as text and lines, however it was saved."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ANY_MARK = tuple(mark for mark, _ in _MARKS)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE_BYTES = 8000


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark announces, if there is one."""
    if not data.startswith(_ANY_MARK):
        return None
    return next(encoding for mark, encoding in _MARKS if data.startswith(mark))


def decode(data: bytes) -> str:
    """Text from a byte-order mark's encoding, else UTF-8, else Windows-1252."""
    if encoding := marked_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def is_binary(data: bytes) -> bool:
    """Stricter than git, for which one NUL in a comment would hide a whole source file."""
    sample = data[:_SAMPLE_BYTES]
    if b"\0" not in sample or marked_encoding(sample):
        return False
    return len(_CONTROL.findall(sample)) > max(1, len(sample) // 20)


def split_lines(text: str) -> list[str]:
    """Lines as git numbers them. `str.splitlines` also breaks at form feeds and the like."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    return [line.removesuffix("\r") for line in lines] if "\r" in text else lines


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
