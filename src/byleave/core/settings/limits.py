"""The `[limits]` settings: what one run may consume, counted across its resumes."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class LimitSettings(Section, frozen=True):
    steps: Annotated[int, about("Model and tool calls in one run", ge=1)] = 200
    tokens: Annotated[int, about("Tokens in one run, in and out together", ge=1)] = 1_000_000
    seconds: Annotated[
        float, about("Time that one run may spend on a model", gt=0, le=7 * 24 * 3600)
    ] = 1800
