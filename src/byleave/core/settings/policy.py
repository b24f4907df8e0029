"""The `[policy]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class PolicySettings(Section, frozen=True):
    semantic: Annotated[
        bool, about("Search policy by meaning too, when the `semantic` extra is installed")
    ] = True
    model_folder: Annotated[
        str, about("Where the embedding model is kept; unset means in the state folder")
    ] = ""
