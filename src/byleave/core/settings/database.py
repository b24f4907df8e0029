"""The `[database]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class DatabaseSettings(Section, frozen=True):
    url: Annotated[
        str, about("`postgresql://...`; unset means SQLite in the state folder", secret=True)
    ] = ""
