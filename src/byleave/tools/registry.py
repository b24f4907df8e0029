"""What the catalog holds, and the part of it that one server offers."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from byleave.core.discovery import modules_of
from byleave.core.errors import InputError
from byleave.tools.texts import Prompt, Resource
from byleave.tools.tool import Tool

FEATURES = ("review", "docs", "bugs")


@dataclass(frozen=True)
class Registry:
    tools: dict[str, Tool]
    resources: dict[str, Resource]
    prompts: dict[str, Prompt]


def registry(
    toolsets: Collection[str] = (), read_only: bool = False, features: Collection[str] = FEATURES
) -> Registry:
    """No `toolsets` means all of them. Only the tools of `features` are loaded with the catalog."""
    packages = ["byleave.tools.catalog", *(f"byleave.{name}.tools" for name in features)]
    declared = [each for package in packages for each in _declared_in(package)]
    known = {each.toolset for each in declared if each.toolset}
    if unknown := sorted(set(toolsets) - known):
        choices = ", ".join(sorted(known))
        raise InputError(f"There is no toolset {unknown[0]!r}; choose from {choices}.")
    chosen = [each for each in declared if each.toolset in (None, *(toolsets or known))]
    tools = (each for each in chosen if isinstance(each, Tool))
    return Registry(
        tools={each.name: each for each in tools if each.read_only or not read_only},
        resources={each.uri: each for each in chosen if isinstance(each, Resource)},
        prompts={each.name: each for each in chosen if isinstance(each, Prompt)},
    )


def tools_named(names: Collection[str], likeliest: str) -> list[Tool]:
    """It looks first in the package or module `likeliest`, and loads no more than it must."""
    found: dict[str, Tool] = {}
    own = ".".join(likeliest.split(".")[:2])
    for place in (likeliest, own, "tools.catalog", *(f"{name}.tools" for name in FEATURES)):
        if len(found) < len(names):
            tools = (one for one in _declared_in(f"byleave.{place}") if isinstance(one, Tool))
            found |= {one.name: one for one in tools if one.name in names}
    return [*found.values()]


@cache
def _declared_in(package: str) -> list[Tool | Resource | Prompt]:
    modules = modules_of(package)
    values = [value for module in modules for value in vars(module).values()]
    values += [made for module in modules for made in getattr(module, "TOOLS", ())]
    return [value for value in values if isinstance(value, Tool | Resource | Prompt)]
