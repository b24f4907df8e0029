"""Who is asking, and what they may see."""

from dataclasses import dataclass, replace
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

    @property
    def is_limited(self) -> bool:
        """Whether it is a user's who may see nothing but some repositories."""
        return self.repositories is not None and is_user(self.actor)

    def narrowed(self, repository: str | None) -> "Scope":
        """For work on that repository. A limited user's new tracker then belongs to it."""
        if repository and self.is_limited and self.allows(repository):
            return replace(self, repositories=frozenset([repository]))
        return self


def is_user(actor: str) -> bool:
    """Not byleave itself, somebody on a forge, or the operator at the command line."""
    return "@" in actor
