"""An organisation's rules, its spending and its outgoing webhook."""

from typing import Annotated

from fastapi import Query

from byleave.accounts.spending import SpentOnDay, spending_by_day
from byleave.accounts.team_rules import Team, set_rules, show_team
from byleave.server.bodies import Body, Line, Version
from byleave.server.callers import Admin, TheSite, Viewer
from byleave.server.paging import Page
from byleave.server.routing import Router
from byleave.store.teams import Rules
from byleave.worker.notices import set_notice_url

router = Router("team")


class TeamChange(Body, frozen=True):
    rules: Rules
    version: Version | None = None


class OutgoingWebhook(Body, frozen=True):
    url: Line


@router.get("/team")
def get_team(runtime: Viewer) -> Team:
    """The rules, and what models have cost today and this month."""
    return show_team(runtime)


@router.get("/team/spending")
def get_daily_spending(
    runtime: Viewer, days: Annotated[int, Query(ge=1, le=366)] = 30
) -> Page[SpentOnDay]:
    """What models have cost on each of the last days, in UTC. Today comes last."""
    return Page(spending_by_day(runtime, days), None)


@router.put("/team")
def change_team(runtime: Admin, body: TeamChange) -> Team:
    """Replaces the rules."""
    set_rules(runtime, body.rules, body.version)
    return show_team(runtime)


@router.put("/team/webhook")
def set_team_webhook(site: TheSite, runtime: Admin, body: OutgoingWebhook) -> None:
    """A Slack-style address that gets a link whenever a proposal waits. It is stored encrypted."""
    set_notice_url(site, runtime, body.url)


@router.delete("/team/webhook")
def remove_team_webhook(site: TheSite, runtime: Admin) -> None:
    """Stops the notices."""
    set_notice_url(site, runtime, None)
