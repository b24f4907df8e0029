"""Silencing a rule or a finding. It takes effect at once, in pending proposals too."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from byleave.core.errors import ForbiddenError, InputError, NotFoundError
from byleave.core.finding import Place
from byleave.core.globs import compile_globs
from byleave.core.identity import new_id, now
from byleave.core.proposal import Proposal
from byleave.core.pull import ReviewedPull
from byleave.inbox.gate import Gate
from byleave.inbox.kind import kind_named
from byleave.store import audit
from byleave.store.mutes import Mute, add_mute, list_mutes, remove_mute
from byleave.store.proposals import OvertakenError

ALL_MUTED = "All of it is muted."
"""The reason of a superseded review that comes back when a mute ends."""


class FindingLike(Protocol):
    """A finding, or anything else that names one."""

    @property
    def rule(self) -> str: ...
    @property
    def path(self) -> str: ...
    @property
    def fingerprint(self) -> str: ...
    @property
    def severity(self) -> str: ...
    @property
    def related(self) -> Sequence[Place]: ...


def muted_in(
    gate: Gate, repository: str | None, pull: ReviewedPull | None = None
) -> Callable[[FindingLike], bool]:
    """Whether a finding is muted there. Asking costs no further query.

    On a `pull`, a mute hides an error only if its maker could have dropped that error.
    """
    mutes = [one for one in all_mutes(gate) if one.repository in (None, repository)]
    of_errors = mutes
    if mutes and pull:
        from byleave.inbox.second_person import objection

        free = {actor for actor in {one.actor for one in mutes} if not objection(gate, actor, pull)}
        of_errors = [one for one in mutes if one.actor in free]

    def is_muted(one: FindingLike) -> bool:
        counted = of_errors if one.severity == "error" else mutes
        # A mute for one path must not hide the same secret in another.
        copies = one.related if one.rule.startswith("secret.") else ()
        return all(
            any(mute.covers(one.rule, path, one.fingerprint) for mute in counted)
            for path in (one.path, *(place.path for place in copies))
        )

    return is_muted


def all_mutes(gate: Gate) -> list[Mute]:
    """Those that hold in the scope. One for every repository does, whoever asks."""
    with gate.database.read() as connection:
        return list_mutes(connection, gate.scope, shared=True)


def visible_mutes(gate: Gate) -> list[Mute]:
    with gate.database.read() as connection:
        return list_mutes(connection, gate.scope)


def mute(
    gate: Gate, selector: str, path: str | None, repository: str | None, *, attended: bool
) -> tuple[Mute, list[Proposal]]:
    """The mute, and the pending proposals that it changed."""
    # Every review loads this module, and needs no table of users.
    from byleave.inbox.second_person import has_second_person_rule, require_someone_else

    _require_reach(gate, repository)
    require_selector(selector)
    if path is not None:
        _require_glob(path)
    new = Mute(new_id(), selector, path, repository, gate.scope.actor, now())
    for seen in gate.listed(["pending"], kind="review", repository=repository):
        kind = kind_named(seen.kind)
        items = kind.items(kind.load(seen))
        covered = (one for one in items if new.covers(one.rule, one.path, one.fingerprint))
        require_someone_else(gate, seen, "mute", covered)
    # Under the second-person rule it matters who muted, so each person's mute is stored.
    personal = has_second_person_rule(gate)
    with gate.database.write() as connection:
        known = {
            (one.selector, one.path, one.repository): one
            for one in list_mutes(connection, gate.scope)
            if one.actor == new.actor or not personal
        }
        kept = known.get((selector, path, repository), new)
        if kept is new:
            add_mute(connection, gate.scope, new)
            audit.record(connection, gate.scope, _event("mute.add", new, attended))
    return kept, apply_mutes(gate, repository)


def unmute(
    gate: Gate, name: str, *, attended: bool, within: Collection[str] = ()
) -> tuple[list[Mute], list[Proposal]]:
    """The mutes that ended, and the proposals that changed or came back.

    `name` is a mute's id, or what was muted. The latter spares repositories outside `within`.
    """
    found = [
        one
        for one in visible_mutes(gate)
        if one.id == name
        or (one.selector == name and (not within or one.repository in (None, *within)))
    ]
    if not found:
        raise NotFoundError(f"{name!r} is not muted here; `byleave mute --list` shows what is.")
    with gate.database.write() as connection:
        for one in found:
            _require_reach(gate, one.repository)
            remove_mute(connection, gate.scope, one.id)
            audit.record(connection, gate.scope, _event("mute.undo", one, attended))
    return found, [*apply_mutes(gate, None), *_bring_back(gate)]


def require_selector(selector: str, kind: str = "review") -> None:
    """A mistyped family would silently cover nothing."""
    if not re.fullmatch(r"\w[\w.*/@:-]{0,199}", selector):
        raise InputError(
            f"{selector!r} names no rule; give a rule (risky.eval), a family (risky) "
            "or a fingerprint."
        )
    is_fingerprint = re.fullmatch(r"[0-9a-f]{16}", selector)
    if not is_fingerprint and (problem := kind_named(kind).selector_problem(selector)):
        raise InputError(f"{problem}; or give a whole fingerprint from `inbox show`.")


def _require_glob(path: str) -> None:
    with suppress(ValueError):
        if path.strip() and path.isprintable():
            compile_globs((path,))
            return
    raise InputError(f"{path!r} is not a path pattern; write it as in .gitignore.")


def _require_reach(gate: Gate, repository: str | None) -> None:
    gate.require_writer(repository)
    if repository is None and gate.scope.repositories is not None:
        raise ForbiddenError("You cannot change mutes for every repository; name one of yours.")


def apply_mutes(gate: Gate, repository: str | None) -> list[Proposal]:
    """The pending proposals that the current mutes changed."""
    changed = (_apply_to(gate, one) for one in gate.listed(["pending"], repository=repository))
    return [proposal for proposal in changed if proposal]


def _bring_back(gate: Gate) -> Iterator[Proposal]:
    """New proposals for the reviews that mutes had emptied, and that no later one has replaced."""
    from byleave.inbox.second_person import pull_of

    kind = kind_named("review")
    for old in gate.listed(["superseded"], kind="review", reason=ALL_MUTED):
        later = gate.listed(kind="review", target=old.target, repository=old.repository, limit=1)
        if later[0].id == old.id:
            draft = kind.muted(kind.load(old), muted_in(gate, old.repository, pull_of(old)))
            if (new := gate.derive(old, draft)).writes:
                yield gate.add(new)


def _apply_to(gate: Gate, seen: Proposal) -> Proposal | None:
    from byleave.inbox.decisions import after_decision
    from byleave.inbox.second_person import pull_of

    kind = kind_named(seen.kind)
    while seen.state == "pending":
        draft = kind.load(seen)
        quieter = kind.muted(draft, muted_in(gate, seen.repository, pull_of(seen)))
        if quieter == draft:
            break
        try:
            changed = gate.redraft(seen, quieter, "proposal.mute")
            if not changed.writes:
                changed = gate.supersede(changed, ALL_MUTED)
                after_decision(gate, changed)
            return changed
        except OvertakenError:
            seen = gate.find(seen.id)
    return None


def _event(action: str, one: Mute, attended: bool) -> audit.Event:
    details: dict[str, object] = {"selector": one.selector, "path": one.path, "owner": one.actor}
    details |= {"unattended": not attended}
    return audit.Event(action, one.id, repository=one.repository, details=details)
