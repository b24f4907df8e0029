"""Whether the server answers."""

from dataclasses import dataclass
from typing import Literal

from byleave import __version__
from byleave.server.routing import Router

router = Router("operations")


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]
    version: str


@router.get("/health")
async def get_health() -> Health:
    """Answers whenever the process does, whatever the database is doing."""
    return Health("ok", __version__)
