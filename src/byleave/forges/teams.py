"""Who is in a team on a forge."""

from urllib.parse import quote

from byleave.core.errors import ForbiddenError, NotFoundError
from byleave.forges.access import Access
from byleave.forges.connect import open_exchange
from byleave.forges.reading import Reads
from byleave.forges.shapes import Label, User


def members_of(access: Access, org: str, team: str) -> list[str]:
    """Nobody, if the token may not see the team."""
    with open_exchange(access) as exchange:
        reads, what = Reads(exchange, access.remedy), f"the team {team}"
        teams = f"{exchange.root}/orgs/{quote(org, safe='')}/teams"
        try:
            if access.remote.forge == "github":
                urls = [f"{teams}/{quote(team, safe='')}/members"]
            else:
                named = reads.every(teams, {}, Label, what)
                ids = (one.id for one in named if one.name.lower() == team)
                urls = [f"{exchange.root}/teams/{one}/members" for one in ids]
            return [user.login for url in urls for user in reads.every(url, {}, User, what)]
        except (ForbiddenError, NotFoundError):
            return []
