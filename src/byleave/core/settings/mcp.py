"""The `[mcp]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class McpSettings(Section, frozen=True):
    token: Annotated[
        str, about("Bearer token of `mcp --http`; unset means a generated one", secret=True)
    ] = ""
