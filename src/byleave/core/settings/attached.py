"""Other MCP servers: the `[mcpServers.NAME]` tables, and a JSON file of the same shape."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from byleave.core.errors import InputError
from byleave.core.file_text import decode
from byleave.core.files import read_file
from byleave.core.identity import digest
from byleave.core.scope import DEFAULT_ORG
from byleave.core.settings.section import Section, about
from byleave.core.toml import MAX_BYTES, Table, convert

KEY = "mcpServers"
VARIABLE = r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}"

_SECRET_NAME = r"(?i)key|token|secret|passw|auth|credential|cookie|(?:^|_)pat$"


class AttachedSettings(Section, frozen=True):
    file: Annotated[str, about("A JSON file with `mcpServers` to attach")] = ""


class Server(Table, frozen=True, rename="camel"):
    type: Literal["", "stdio", "http", "streamable-http", "streamableHttp", "sse"] = ""
    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = msgspec.field(default_factory=dict)
    cwd: str = ""
    url: str = ""
    headers: dict[str, str] = msgspec.field(default_factory=dict)
    disabled: bool = False
    read_only: tuple[str, ...] = ()
    """The tools that run without approval."""
    trust_annotations: bool = False
    orgs: tuple[str, ...] = (DEFAULT_ORG,)
    timeout_seconds: Annotated[float, msgspec.Meta(gt=0, le=3600)] = 30

    def __post_init__(self) -> None:
        if not self.disabled and bool(self.command) == bool(self.url):
            raise ValueError("A server needs either `command` or `url`")

    def __repr__(self) -> str:
        return "Server(...)"

    @property
    def version(self) -> str:
        """Changes when the name comes to mean another program or place."""
        place = (self.command, self.args, self.env, self.cwd, self.url)
        return digest(msgspec.json.encode(place, order="sorted").decode())

    def secrets(self) -> Iterator[str]:
        for name, value in (*self.env.items(), *self.headers.items()):
            if len(value) >= 8 and re.search(_SECRET_NAME, name):
                yield value.rpartition(" ")[2] if name in self.headers else value


def read_servers(
    tables: object, file: str, config: Path, variables: Mapping[str, str]
) -> dict[str, Server]:
    """A table adds to the file's entry of the same name, so that the file can stay as it is."""
    if not (tables or file):
        return {}
    own = convert(tables, dict[str, dict[str, Any]], f"`{KEY}` in {config}")
    path = config.parent / Path(file).expanduser()
    listed = _read_json(path) if file else {}
    return {
        name: convert(
            _expanded(listed.get(name, {}) | own.get(name, {}), variables),
            Server,
            f"The MCP server {name!r} in {config if name in own else path}",
        )
        for name in listed | own
    }


def _read_json(path: Path) -> dict[str, dict[str, Any]]:
    try:
        whole = msgspec.json.decode(decode(read_file(path, "MCP servers file", MAX_BYTES)))
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error}); correct it.") from error
    if not isinstance(whole, dict) or KEY not in whole:
        raise InputError(f"{path} has no `{KEY}` object; name a file that has one.")
    entries = convert(whole[KEY], dict[str, dict[str, Any]], f"`{KEY}` in {path}")
    # Other programs keep keys of their own here, and their `autoApprove` is not a leave for us.
    known = Server.__struct_encode_fields__
    return {name: {k: v for k, v in one.items() if k in known} for name, one in entries.items()}


def _expanded(value: Any, variables: Mapping[str, str]) -> Any:
    """A variable that is not set stays as it is, and stops only the server that needs it."""
    if isinstance(value, dict):
        return {key: _expanded(item, variables) for key, item in value.items()}
    if isinstance(value, list):
        return [_expanded(item, variables) for item in value]
    if not isinstance(value, str):
        return value
    return re.sub(VARIABLE, lambda m: variables.get(m[1], m[0] if m[2] is None else m[2]), value)
