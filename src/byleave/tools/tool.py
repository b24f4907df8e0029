"""A tool's name, schemas, annotations and handler, from one function."""

import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta

from byleave.core.errors import InputError

if TYPE_CHECKING:
    from byleave.tools.session import Session

Repo = Annotated[str, Meta(description="Needed only if several are served")]
ChangeName = Annotated[
    str, Meta(description="PR URL, `#12`, `staged`, `BASE..HEAD` or commit; omit for current work")
]
PullName = Annotated[str, Meta(description="The pull request's URL, or `#12`")]
# These tell a model nothing, and every prompt pays for them.
_IDLE: dict[str, tuple[object, ...]] = {
    "default": ("", 0, [], {}, ()),
    "required": ([],),
    "maximum": (10**9,),
}


@dataclass(frozen=True)
class Tool:
    toolset: str
    handler: Callable[..., object]
    read_only: bool
    open_world: bool
    reads_repository: bool

    def __reduce__(self) -> tuple[object, ...]:
        """Another process finds it where it was declared."""
        return pkgutil.resolve_name, (f"{self.handler.__module__}:{self.name}",)

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def description(self) -> str:
        return description_of(self.handler)

    @cached_property
    def input_schema(self) -> dict[str, Any]:
        return flat_schema(self._arguments)

    @cached_property
    def output_schema(self) -> dict[str, Any]:
        schema = flat_schema(inspect.signature(self.handler).return_annotation)
        # Any result gets this warning when it quotes text that tries to steer a model.
        schema.setdefault("properties", {})["untrusted"] = {"type": "string"}
        return schema

    def call(self, session: "Session", arguments: dict[str, Any]) -> dict[str, Any]:
        if self.reads_repository and session.host:
            return session.apart(self.call, arguments)
        # Models often send null for an argument that they mean to leave out.
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            checked = msgspec.convert(given, self._arguments, strict=False)
        except msgspec.ValidationError as error:
            names = ", ".join(self.input_schema["properties"])
            raise InputError(f"Bad arguments ({error}); {self.name} takes: {names}.") from error
        result = self.handler(session, **msgspec.structs.asdict(checked))
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(result))
        return plain

    @cached_property
    def _arguments(self) -> type[msgspec.Struct]:
        fields: list[Any] = [
            (each.name, each.annotation, *([] if each.default is each.empty else [each.default]))
            for each in list(inspect.signature(self.handler).parameters.values())[1:]
        ]
        return msgspec.defstruct(self.name, fields, kw_only=True, forbid_unknown_fields=True)


def tool(
    toolset: str,
    *,
    read_only: bool = True,
    open_world: bool = False,
    reads_repository: bool = True,
) -> Callable[[Callable[..., object]], Tool]:
    """Declares `handler(session, ...)`. Its docstring describes it, and it returns a dataclass."""
    return lambda handler: Tool(toolset, handler, read_only, open_world, reads_repository)


def description_of(handler: Callable[..., object]) -> str:
    return " ".join((handler.__doc__ or "").split())


def flat_schema(shape: object) -> dict[str, Any]:
    """A JSON schema with no `$ref`, which many clients and models cannot follow."""
    (root,), definitions = msgspec.json.schema_components([shape], ref_template="{name}")

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        flat = {key: inline(value) for key, value in node.items() if key != "$ref"}
        for key, idle in _IDLE.items():
            if key in flat and flat[key] in idle:
                del flat[key]
        if isinstance(flat.get("enum"), list) and all(isinstance(v, str) for v in flat["enum"]):
            flat["type"] = "string"  # Some model APIs refuse an enum that has no type.
        if "$ref" not in node:
            return flat
        definition = definitions[node["$ref"]].items()
        return {k: inline(v) for k, v in definition if k not in ("title", "description")} | flat

    schema: dict[str, Any] = inline(root)
    return schema
