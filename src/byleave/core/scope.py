"""Who is asking, and what they may see."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["viewer", "engineer", "admin"]

DEFAULT_ORG = "default"


@dataclass(frozen=True)
class Scope:
    org: str
    actor: str
    role: Role = "admin"
    repositories: frozenset[str] | None = None
    """Names of the repositories in reach. None means all of the organisation's."""

    def allows(self, repository: str) -> bool:
        return self.repositories is None or repository in self.repositories
