"""Standing approvals and mutes."""

from typing import Literal

from byleave.accounts.repositories import connected_pull, find_repository
from byleave.core.finding import Severity
from byleave.inbox import mutes, standing
from byleave.inbox.gate import gate_of
from byleave.server.bodies import Body, Line
from byleave.server.callers import Admin, Engineer, Me, Viewer
from byleave.server.paging import Page, Paged
from byleave.server.routing import Router
from byleave.store.mutes import Mute
from byleave.store.standing import Standing

router = Router("inbox")


class NewStanding(Body, frozen=True):
    """`place` is a connected repository's id or key, or the URL of one of its pull requests."""

    place: Line
    kind: Literal["review", "bug", "pull_open", "pull_update", "reply", "status"] = "review"
    rule: Line | None = None
    severity: Severity | None = None


class NewMute(Body, frozen=True):
    """`selector` is a rule, a family or a fingerprint. No repository means all of them."""

    selector: Line
    path: Line | None = None
    repository: Line | None = None


@router.get("/standing-approvals")
def list_standing_approvals(runtime: Viewer, paging: Paged) -> Page[Standing]:
    """What is sent without asking."""
    return paging.of(standing.granted(gate_of(runtime)), lambda one: f"{one.created_at} {one.id}")


@router.post("/standing-approvals", status=201)
def grant_standing_approval(runtime: Admin, me: Me, body: NewStanding) -> Standing:
    """From now on, what it covers is sent without asking."""
    if "://" in body.place:
        repository, number = connected_pull(runtime, body.place)
        target = repository.remote.pull_url(number)
    else:
        repository, target = find_repository(runtime, body.place), None
    terms = (body.kind, repository.remote.key, target, body.rule, body.severity)
    return standing.grant(gate_of(runtime), *terms, attended=me.attends)


@router.delete("/standing-approvals/{approval}")
def revoke_standing_approval(runtime: Admin, me: Me, approval: str) -> None:
    """Ends it."""
    standing.revoke(gate_of(runtime), approval, attended=me.attends)


@router.get("/mutes")
def list_mutes(runtime: Viewer, paging: Paged) -> Page[Mute]:
    """The rules and findings that are silenced."""
    return paging.of(
        mutes.visible_mutes(gate_of(runtime)), lambda one: f"{one.created_at} {one.id}"
    )


@router.post("/mutes", status=201)
def add_mute(runtime: Engineer, me: Me, body: NewMute) -> Mute:
    """Takes effect at once, in pending proposals too."""
    key = find_repository(runtime, body.repository).remote.key if body.repository else None
    return mutes.mute(gate_of(runtime), body.selector, body.path, key, attended=me.attends)[0]


@router.delete("/mutes/{mute}")
def remove_mute(runtime: Engineer, me: Me, mute: str) -> None:
    """What it hid comes back in pending proposals."""
    mutes.unmute(gate_of(runtime), mute, attended=me.attends)
