"""Which imports of an `__init__.py` are there for its users, and which for its own code."""

import ast

from byleave.code.api.python.definition import Definition, Module
from byleave.code.api.python.packages import Location


def settle_imports(module: Module, tree: ast.Module, location: Location, plain: set[str]) -> None:
    """Narrows the `plain` imports, which are not `x as x`, to those that are re-exports."""
    if module.listed is not None and not module.listed_more:
        return
    imports = [
        one
        for one in module.definitions.values()
        if one.name in plain and one.imported and one.offered
    ]
    tops = {*location.root.split("/"), location.module.partition(".")[0], ""}
    for one in imports:
        one.offered = _source(one).partition(".")[0] in tops
    own = [one for one in imports if one.offered]
    if not own or module.listed_more:
        return
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    inner = {one.name: path for one in own if (path := _inside(one, location)) is not None}
    # A file that gathers its package's names may use some of them too.
    gathers = "." not in location.module or not used.issuperset(inner)
    for one in own:
        renamed = one.imported is not None and one.imported.name != one.name
        passed_on = one.name in inner and (gathers or inner[one.name].startswith("_"))
        if one.name in used and (renamed or location.package.private or not passed_on):
            one.offered, one.borrowed = False, True


def _source(definition: Definition) -> str:
    return definition.imported.module if definition.imported else ""


def _inside(definition: Definition, location: Location) -> str | None:
    """The module that it comes from, counted from this package. None if it is elsewhere."""
    source = _source(definition)
    if source.startswith("."):
        return None if source.startswith("..") else source[1:]
    if f"{source}.".startswith(f"{location.module}."):
        return source[len(location.module) + 1 :]
    return None
