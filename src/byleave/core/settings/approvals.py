"""The `[approvals]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class ApprovalSettings(Section, frozen=True):
    unattended_mcp: Annotated[
        bool, about("Let a proposal from an MCP client be decided or edited with no terminal")
    ] = False
    settle_seconds: Annotated[
        float,
        about("How long an unanswered write gets to appear before it is sent again", ge=1, le=3600),
    ] = 30.0
