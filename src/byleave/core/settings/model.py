"""The `[model]` settings."""

from typing import Annotated

from byleave.core.settings.section import Section, about


class ModelSettings(Section, frozen=True):
    name: Annotated[
        str, about("`PROVIDER:NAME`; a comma list falls back in order", env="BYLEAVE_MODEL")
    ] = ""
    url: Annotated[str, about("Base URL of the first model")] = ""
    context_tokens: Annotated[int, about("The model's context size", ge=2048)] = 32_000
    output_tokens: Annotated[int, about("Limit on one answer", ge=128)] = 4000
    concurrency: Annotated[
        int | None, about("Requests at a time; unset means 1 for Ollama and 4 otherwise")
    ] = None

    @property
    def requests_at_a_time(self) -> int:
        return self.concurrency or (1 if self.name.startswith("ollama:") else 4)
