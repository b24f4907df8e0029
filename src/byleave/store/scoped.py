"""Every query starts from a scope."""

from sqlalchemy import ColumnElement, Table, and_, or_

from byleave.core.scope import Scope


def within(table: Table, scope: Scope) -> ColumnElement[bool]:
    """The rows of the scope's organisation, and of its repositories where rows name one."""
    condition = table.c.org == scope.org
    if scope.repositories is None or "repository" not in table.c:
        return condition
    repository = table.c.repository
    return and_(condition, or_(repository.is_(None), repository.in_(sorted(scope.repositories))))
