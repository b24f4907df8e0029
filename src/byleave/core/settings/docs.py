"""The `[docs]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class DocsSettings(Section, frozen=True):
    revisions: Annotated[
        int, about("Revisions of a docs pull request before a person takes over", ge=0)
    ] = 5
