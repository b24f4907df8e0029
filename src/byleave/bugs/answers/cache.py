"""What is remembered between questions, and how many are answered at once."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary

import msgspec

from byleave.core.bug import Tracker
from byleave.core.scope import Scope
from byleave.runs.runtime import Runtime
from byleave.store.bugs.trackers import list_trackers
from byleave.store.database import Database

Value = TypeVar("Value")
Answer = TypeVar("Answer", bound=Callable[..., Any])
Given = ParamSpec("Given")

_turns = threading.BoundedSemaphore(3)
_thread = threading.local()


def throttled(answer: Callable[Given, Value]) -> Callable[Given, Value]:
    """Only a few answers are worked out at once. More would be no faster, and each holds lists."""

    @wraps(answer)
    def call(*args: Given.args, **named: Given.kwargs) -> Value:
        if getattr(_thread, "has_turn", False):
            return answer(*args, **named)
        with _turns:
            _thread.has_turn, _thread.trackers = True, {}
            try:
                return answer(*args, **named)
            finally:
                _thread.has_turn = False

    return call


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    revision: Hashable = None
    value: Any = None
    size: int = 0


@dataclass
class _Shelf:
    slots: dict[Hashable, _Slot] = field(default_factory=dict)
    """The least lately used first."""
    taken: int = 0


class RevisionCache(Generic[Value]):
    """Keeps each key's latest revision, and forgets the least used once `room` is taken up.

    Threads that miss together wait for one of them to build, so a value is never held twice.
    """

    def __init__(self, room: int, size: Callable[[Value], int]) -> None:
        self._room, self._size = room, size
        self._lock = threading.Lock()
        self._shelves: WeakKeyDictionary[Database, _Shelf] = WeakKeyDictionary()

    def get(
        self,
        runtime: Runtime,
        key: Hashable,
        revision: Hashable,
        build: Callable[[], Value],
        update: Callable[[Value], Value | None] = lambda _: None,
    ) -> Value:
        """`update` makes it from the value of another revision, where it can."""
        key = (runtime.scope.org, key)
        with self._lock:
            shelf = self._shelves.setdefault(runtime.database, _Shelf())
            slot = shelf.slots[key] = shelf.slots.pop(key, _Slot())
        with slot.lock:
            if slot.value is None or slot.revision != revision:
                old, slot.value = slot.value, None
                try:
                    new = None if old is None else update(old)
                    del old
                    slot.value, slot.revision = build() if new is None else new, revision
                finally:
                    self._make_room(shelf, key, slot)
            value: Value = slot.value
            return value

    def _make_room(self, shelf: _Shelf, key: Hashable, slot: _Slot) -> None:
        size, slots = 0 if slot.value is None else self._size(slot.value), shelf.slots
        with self._lock:
            if slots.get(key) is not slot:  # It was forgotten while it was being built.
                return
            shelf.taken, slot.size = shelf.taken + size - slot.size, size
            if slot.value is None:
                del slots[key]
            while shelf.taken > self._room and len(slots) > 1:
                shelf.taken -= slots.pop(next(iter(slots))).size


def trackers_of(runtime: Runtime) -> list[Tracker]:
    """Read once for each answer, so that all of its parts are of the same revision."""
    read: dict[Scope, list[Tracker]] = (
        _thread.trackers if getattr(_thread, "has_turn", False) else {}
    )
    if runtime.scope not in read:
        with runtime.database.read() as connection:
            read[runtime.scope] = list_trackers(connection, runtime.scope)
    return read[runtime.scope]


_answers: RevisionCache[Any] = RevisionCache(
    4_000_000, lambda answer: len(msgspec.json.encode(answer))
)


def cached(answer: Answer) -> Answer:
    """Keeps a result until a tracker in the scope changes. It is shared: copy it to change it.

    Put it below `throttled`, or two threads may wait for each other.
    """

    @wraps(answer)
    def call(runtime: Runtime, *args: Any, **named: Any) -> Any:
        trackers = trackers_of(runtime)
        if not any(one.as_of for one in trackers):  # Ages are then measured to this moment.
            return answer(runtime, *args, **named)
        key = (answer, repr((args, named)), tuple(one.id for one in trackers))
        revision = (*trackers, runtime.settings.bugs)
        return _answers.get(runtime, key, revision, lambda: answer(runtime, *args, **named))

    return cast(Answer, call)
