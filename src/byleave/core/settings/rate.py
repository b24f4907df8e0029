"""The `[rate]` settings: how often one user may ask a question that goes to a model."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class RateSettings(Section, frozen=True):
    questions: Annotated[
        int, about("Model-backed questions for each user in one window; 0 means no limit", ge=0)
    ] = 8
    window_seconds: Annotated[float, about("Length of the rolling window", gt=0, le=2_678_400)] = 60
