"""Filing and changing bugs. For a synced tracker, that makes a proposal."""

from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from byleave.accounts.repositories import find_repository
from byleave.bugs import changing
from byleave.core.bug_update import EDITABLE, Update, Value, value_of
from byleave.core.errors import InputError
from byleave.core.proposal import State
from byleave.server.bodies import Body, Line, Prose, Version
from byleave.server.callers import Engineer
from byleave.server.routing import Router

router = Router("bugs")

Names = Annotated[tuple[Line, ...], Meta(max_length=200)] | UnsetType
Name = Line | UnsetType | None
Text = Prose | UnsetType | None


class _Fields(Body, frozen=True, kw_only=True):
    description: Text = UNSET
    type: Name = UNSET
    priority: Name = UNSET
    severity: Name = UNSET
    assignee: Name = UNSET
    environment: Text = UNSET
    components: Names = UNSET
    labels: Names = UNSET
    affects_versions: Names = UNSET
    fix_versions: Names = UNSET
    sprints: Names = UNSET


class NewBug(_Fields, frozen=True):
    """The default tracker is LOCAL, or for a limited user a local one of their `repository`."""

    title: Line
    tracker: Line | None = None
    repository: Line | None = None


class BugEdit(_Fields, frozen=True):
    """A list replaces the old one, and null clears a field."""

    title: Line | UnsetType = UNSET
    comment: Prose | None = None
    version: Version | None = None


class Transition(Body, frozen=True):
    status: Annotated[str, Meta(pattern=r"\S", max_length=1000)]
    resolution: Line | None = None
    comment: Prose | None = None
    version: Version | None = None


@dataclass(frozen=True)
class BugChanged:
    key: str | None
    changed: bool
    proposal: str | None
    state: State | None


@router.post("/bugs", lane="slow")
def create_bug(runtime: Engineer, body: NewBug) -> BugChanged:
    """Files a bug in a local or a synced tracker."""
    if body.repository:
        key = find_repository(runtime, body.repository).remote.key
        runtime = replace(runtime, scope=runtime.scope.narrowed(key))
    update = Update(fields=_fields(body))
    return _answer(changing.create_bug(runtime, body.tracker, update, lambda _: None, yes=False))


@router.patch("/bugs/{key}", lane="slow")
def edit_bug(runtime: Engineer, key: str, body: BugEdit) -> BugChanged:
    """Changes fields, or adds a comment."""
    update = Update(fields=_fields(body), comment=body.comment)
    if update.is_empty:
        raise InputError("The body changes nothing; give a field or a comment.")
    return _answer(changing.change_bug(runtime, key, update, lambda _: None, False, body.version))


@router.post("/bugs/{key}/transition", lane="slow")
def transition_bug(runtime: Engineer, key: str, body: Transition) -> BugChanged:
    """Moves a bug to another status."""
    update = Update(status=body.status, resolution=body.resolution, comment=body.comment)
    return _answer(changing.change_bug(runtime, key, update, lambda _: None, False, body.version))


def _fields(body: _Fields) -> dict[str, Value]:
    def value(name: str, given: Value) -> Value:
        if isinstance(given, tuple):
            return tuple(dict.fromkeys(filter(None, map(str.strip, given))))
        return value_of(name, given or "")

    named = ((name, getattr(body, name)) for name in EDITABLE)
    return {name: value(name, given) for name, given in named if given is not UNSET}


def _answer(done: changing.Changed) -> BugChanged:
    made = done.proposal
    return BugChanged(
        done.key, done.changed, made.id if made else None, made.state if made else None
    )
