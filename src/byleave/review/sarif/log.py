"""The parts of a SARIF log that a review uses."""

from pathlib import Path
from typing import Literal

import msgspec

from byleave.core.errors import InputError
from byleave.core.file_text import decode
from byleave.core.files import read_file

_MAX_BYTES = 200 * 2**20

Level = Literal["none", "note", "warning", "error"]


class Part(msgspec.Struct, frozen=True, rename="camel"):
    pass


class Message(Part, frozen=True):
    text: str | None = None
    markdown: str | None = None
    id: str | None = None
    arguments: tuple[str, ...] | None = None


class Configuration(Part, frozen=True):
    level: Level | None = None


class Rule(Part, frozen=True):
    id: str = ""
    short_description: Message | None = None
    default_configuration: Configuration | None = None
    message_strings: dict[str, Message] | None = None


class Component(Part, frozen=True):
    name: str
    rules: tuple[Rule, ...] | None = None
    global_message_strings: dict[str, Message] | None = None


class Tool(Part, frozen=True):
    driver: Component
    extensions: tuple[Component, ...] | None = None


class Reference(Part, frozen=True):
    id: str | None = None
    index: int = -1
    tool_component: "Reference | None" = None


class ArtifactLocation(Part, frozen=True):
    uri: str | None = None
    uri_base_id: str | None = None
    index: int = -1


class Artifact(Part, frozen=True):
    location: ArtifactLocation | None = None


class Region(Part, frozen=True):
    start_line: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    char_offset: int = -1


class PhysicalLocation(Part, frozen=True):
    artifact_location: ArtifactLocation | None = None
    region: Region | None = None


class Location(Part, frozen=True):
    physical_location: PhysicalLocation | None = None


class Suppression(Part, frozen=True):
    status: str | None = None


class Result(Part, frozen=True):
    message: Message = Message()
    rule_id: str | None = None
    rule_index: int = -1
    rule: Reference | None = None
    kind: str = "fail"
    level: Level | None = None
    locations: tuple[Location, ...] | None = None
    suppressions: tuple[Suppression, ...] | None = None
    baseline_state: str | None = None

    @property
    def is_problem(self) -> bool:
        suppressed = any(one.status in (None, "accepted") for one in self.suppressions or ())
        passed = self.kind in ("pass", "notApplicable") or self.baseline_state == "absent"
        return not (suppressed or passed)


class Invocation(Part, frozen=True):
    execution_successful: bool = True


class Run(Part, frozen=True):
    tool: Tool
    results: tuple[Result, ...] | None = None
    artifacts: tuple[Artifact, ...] | None = None
    original_uri_base_ids: dict[str, ArtifactLocation] | None = None
    invocations: tuple[Invocation, ...] | None = None


class Log(Part, frozen=True):
    version: Literal["2.1.0"]
    runs: tuple[Run, ...]


def read_log(path: Path) -> Log:
    text = decode(read_file(path, "SARIF file", _MAX_BYTES))
    try:
        return msgspec.json.decode(text, type=Log, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        cause = error if text.strip() else "it is empty"
        raise InputError(
            f"{path} is not SARIF 2.1.0 ({cause}); have the linter write it again in that format."
        ) from error
