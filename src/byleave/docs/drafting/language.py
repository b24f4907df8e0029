"""The human language that the settings ask the docs to be in."""

import re

from byleave.code.workspace import Workspace


def language_of_docs(workspace: Workspace) -> str | None:
    """The configured one. With none, prose follows each page."""
    return workspace.config.docs.language or workspace.config.language


def wants_russian(workspace: Workspace) -> bool:
    return bool(re.match(r"ru(s|\b)|рус", language_of_docs(workspace) or "", re.IGNORECASE))
