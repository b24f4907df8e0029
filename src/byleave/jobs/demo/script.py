"""The sample's data files, as values."""

from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")


class Commit(Struct, frozen=True, forbid_unknown_fields=True):
    message: str = ""
    days_ago: int = 0
    fixes: str | None = None
    files: dict[str, str] = {}
    edits: tuple[tuple[str, str, str], ...] = ()
    binaries: tuple[str, ...] = ()


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    """An approval, unless it rejects. Items are named by the start of their rule."""

    drop: dict[str, str] = {}
    reword: dict[str, str] = {}
    reject: str | None = None


class BugUpdate(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    status: str
    comment: str


class Branch(Struct, frozen=True, forbid_unknown_fields=True):
    number: int
    branch: str
    title: str
    pushes: tuple[Commit, ...]
    review: Decision | None = None
    docs: Decision | None = None
    bug: BugUpdate | None = None


class Component(Struct, frozen=True, forbid_unknown_fields=True):
    share: int
    days: int
    parts: tuple[str, ...]
    faults: tuple[str, ...]


class Complaint(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    description: str
    component: str
    priority: str
    days_ago: float
    days: float | None = None
    """None if nobody fixes it."""


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    reporters: tuple[str, ...]
    occasions: tuple[str, ...]
    sightings: tuple[str, ...]
    remarks: tuple[str, ...]
    components: dict[str, Component]
    bugs: dict[str, Complaint]


def main_commits() -> list[Commit]:
    return _read("history.toml", dict[str, list[Commit]])["commits"]


def branches() -> list[Branch]:
    return _read("changes.toml", dict[str, list[Branch]])["changes"]


def tracker_words() -> Words:
    return _read("tracker.toml", Words)


def _read(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode(files(__package__).joinpath(name).read_bytes(), type=shape)
