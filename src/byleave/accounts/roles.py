"""Each role may do all that the one before it may."""

from typing import get_args

from byleave.core.errors import ForbiddenError
from byleave.core.scope import Role, Scope

ROLES: tuple[Role, ...] = get_args(Role)


def least(*roles: Role) -> Role:
    return min(roles, key=ROLES.index)


def require_role(scope: Scope, role: Role) -> None:
    if least(scope.role, role) != role:
        raise ForbiddenError(
            f"This needs the role {role} and you act as {scope.role}; ask an admin."
        )
