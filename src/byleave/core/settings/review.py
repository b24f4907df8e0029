"""The `[review]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class ReviewSettings(Section, frozen=True):
    scanners: Annotated[bool, about("Run kingfisher and zizmor when they are installed")] = True
