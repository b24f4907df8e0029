"""An organisation's rules, its spending and its outgoing webhook."""

from byleave.jobs.team.notices import set_listener
from byleave.jobs.team.rules import Team, set_rules, show_team
from byleave.server.bodies import Body, Line
from byleave.server.callers import Admin, TheSite, Viewer
from byleave.server.routing import Router
from byleave.store.teams import Rules

router = Router("team")


class TeamChange(Body, frozen=True):
    rules: Rules


class OutgoingWebhook(Body, frozen=True):
    url: Line


@router.get("/team")
def get_team(runtime: Viewer) -> Team:
    """The rules, and what models have cost today and this month."""
    return show_team(runtime)


@router.put("/team")
def change_team(runtime: Admin, body: TeamChange) -> Team:
    """Replaces the rules."""
    set_rules(runtime, body.rules)
    return show_team(runtime)


@router.put("/team/webhook")
def set_team_webhook(site: TheSite, runtime: Admin, body: OutgoingWebhook) -> None:
    """A Slack-style address that gets a link whenever a proposal waits. It is stored encrypted."""
    set_listener(site, runtime, body.url)


@router.delete("/team/webhook")
def remove_team_webhook(site: TheSite, runtime: Admin) -> None:
    """Stops the notices."""
    set_listener(site, runtime, None)
