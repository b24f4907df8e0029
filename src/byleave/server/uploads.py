"""Uploaded files, written to a folder as they arrive."""

import re
import unicodedata
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from fastapi import Request
from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header

from byleave.core.bug import is_letter
from byleave.core.errors import InputError, UnavailableError

_MAX_FILES = 1000
_NAME_BYTES = 200
_BINARY = {"type": "string", "format": "binary"}
_FORM = {
    "type": "object",
    "properties": {"file": {"type": "array", "items": _BINARY, "maxItems": _MAX_FILES}},
}
CONTENT = {
    "application/octet-stream": {"schema": _BINARY},
    "multipart/form-data": {"schema": _FORM},
}
"""For the OpenAPI document."""


async def save_files(request: Request, folder: Path, name: str) -> list[Path]:
    """The files of a form, in order. Any other body is one file, called `name`."""
    kind, options = parse_options_header(request.headers.get("content-type"))
    try:
        if kind.startswith(b"multipart/"):
            return await _save_form(request, folder, options.get(b"boundary", b""))
        return [await _save_body(request, folder / _plain_name(name))]
    except FormParserError as error:
        raise InputError("The form is malformed; send it as `curl -F file=@NAME` does.") from error
    except OSError as error:
        raise UnavailableError(f"Cannot keep the upload ({error.strerror}); try again.") from error


async def _save_body(request: Request, path: Path) -> Path:
    with path.open("wb") as file:
        async for chunk in request.stream():
            file.write(chunk)
    if not path.stat().st_size:
        raise InputError("The body is empty; send the export as the body.")
    return path


async def _save_form(request: Request, folder: Path, boundary: bytes) -> list[Path]:
    with closing(_Form(folder, boundary)) as form:
        async for chunk in request.stream():
            form.parser.write(chunk)
    if not form.is_whole:
        raise FormParserError("It has no closing boundary.")
    if not form.paths:
        raise InputError("The form has no file; send each export as `file`.")
    if empty := next((path for path in form.paths if not path.stat().st_size), None):
        raise InputError(f"{empty.name} is empty; export it again.")
    return form.paths


class _Form:
    """Starlette's own would hold a megabyte of each file in memory, and accept half a form."""

    def __init__(self, folder: Path, boundary: bytes) -> None:
        self.paths: list[Path] = []
        self.is_whole = False
        self._folder = folder
        self._file: BinaryIO | None = None
        self._header, self._value = bytearray(), bytearray()
        self._disposition: dict[bytes, bytes] = {}
        self.parser = MultipartParser(
            boundary,
            {
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._open,
                "on_part_data": self._write,
                "on_part_end": self.close,
                "on_end": self._end,
            },
        )

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            self._disposition = parse_options_header(bytes(self._value))[1]
        self._header.clear()
        self._value.clear()

    def _open(self) -> None:
        given, self._disposition = self._disposition, {}
        if given.get(b"name") != b"file" or b"filename" not in given:
            raise InputError("A form takes only files, each as `file`; put options in the address.")
        if len(self.paths) == _MAX_FILES:
            raise InputError(f"The form has more than {_MAX_FILES:,} files; send fewer.")
        # A folder each, since two may have one name.
        name = _plain_name(given[b"filename"].decode(errors="replace"))
        path = self._folder / str(len(self.paths)) / name
        path.parent.mkdir()
        self.paths.append(path)
        self._file = path.open("wb")

    def _write(self, data: bytes, start: int, end: int) -> None:
        assert self._file is not None
        self._file.write(data[start:end])

    def _end(self) -> None:
        self.is_whole = True


def _plain_name(given: str) -> str:
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", given)[-1])
    kept = "".join(one if is_letter(one) or one in ".-" else " " for one in last)
    plain = "-".join(kept.split())
    return plain.encode()[-_NAME_BYTES:].decode(errors="ignore").strip("-.") or "upload"
