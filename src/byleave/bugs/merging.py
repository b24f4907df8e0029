"""A newer record of a stored bug: what it leaves unsaid stays, and so does a local edit."""

from copy import copy

from byleave.core.bug import Bug

_FOLLOWERS = {
    "status": ("open",),
    "type": ("is_bug",),
    "priority": ("priority_rank",),
    "severity": ("severity_rank",),
    "history": ("reopens",),
}
# These belong to the status, so they stay with an edited one.
_WITH_STATUS = ("resolution", "resolved")


def merge(stored: Bug, new: Bug, given: frozenset[str], overwrite: bool) -> tuple[Bug, list[str]]:
    """The bug to store, and the edited fields on which the record disagrees."""
    merged = copy(stored)
    edited = [field for field in stored.edited if field in given]
    clashes = [] if overwrite else [f for f in edited if getattr(stored, f) != getattr(new, f)]
    kept = {*clashes, *(_WITH_STATUS if "status" in clashes else ())}
    # Once an edited status is given up, so is what was set with it.
    dropped = {*_WITH_STATUS} if "status" in edited and "status" not in clashes else set()
    for field in (given | dropped) - kept:
        for name in (field, *_FOLLOWERS.get(field, ())):
            setattr(merged, name, getattr(new, name))
    merged.edited = tuple(f for f in stored.edited if f in clashes or f not in given | dropped)
    local = [event for event in stored.history if event.local]
    if local and "history" in given:
        merged.history = tuple(sorted((*new.history, *local), key=lambda event: event.at))
        if "status" in clashes:
            merged.reopens = sum(event.reopens for event in merged.history)
    # With no digest, the next import compares again and repeats the warning.
    merged.digest = "" if clashes else new.digest
    return merged, clashes
