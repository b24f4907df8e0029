"""Which Go module a folder belongs to."""

import posixpath
import re

from byleave.code.api.files import Files, folders_above
from byleave.code.api.model import Package

_MODULE = re.compile(r'^[ \t]*module\s+"?([^\s"]+)', re.MULTILINE)


def module_at(files: Files, folder: str) -> Package | None:
    found = _MODULE.search(files.text(posixpath.join(folder, "go.mod")))
    if not found:
        return None
    # Without a host in its path nobody can fetch it, and a program at the top is an application.
    program = re.search(r"(?m)^package main\b", files.text(posixpath.join(folder, "main.go")))
    return Package(found[1], folder, "." not in found[1].partition("/")[0] or bool(program))


def module_of(files: Files, path: str) -> Package:
    """The nearest module. Code with no go.mod counts as public, since it can be imported too."""
    found = (module_at(files, folder) for folder in folders_above(path))
    return next(filter(None, found), Package("", "", False))
