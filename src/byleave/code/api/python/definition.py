"""What one Python file says about its names, before any import is followed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from byleave.code.api.model import Parameter, SymbolKind


class Import(NamedTuple):
    module: str
    """With its leading dots."""
    name: str = ""
    """Empty when the module itself is meant."""


@dataclass
class Definition:
    """Two are equal when they offer the same API, wherever they stand."""

    name: str
    kind: SymbolKind
    line: int = field(compare=False)
    end_line: int = field(default=0, compare=False)
    """The end of its header."""
    docstring: str = field(default="", compare=False)
    parameters: tuple[Parameter, ...] | None = None
    returns: str | None = None
    deprecated: bool = False
    is_async: bool = False
    read_only: bool = False
    unbound: bool = False
    """A method that takes its instance as an argument when called on the class."""
    overrides: bool = False
    imported: Import | None = None
    alias: str = ""
    """The dotted name that was assigned to it."""
    made_by: str = ""
    """The dotted name whose call gave its value."""
    offered: bool = True
    """Whether it is public in a module that has no `__all__`."""
    borrowed: bool = False
    """An `__init__.py` imports it for its own code, though others may take it from there."""
    bases: tuple[str, ...] = ()
    members: dict[str, "Definition"] = field(default_factory=dict)
    fields: tuple[Parameter, ...] | None = None
    """What a dataclass or the like adds to its generated constructor."""


@dataclass
class Module:
    path: str
    definitions: dict[str, Definition] = field(default_factory=dict)
    listed: set[str] | None = None
    """The names in `__all__`."""
    listed_more: bool = False
    """`__all__` has a part that is computed."""
    stars: list[str] = field(default_factory=list)
    open: bool = False
    docstring: str = ""
    error: str = ""

    def passes(self, name: str) -> bool:
        """Whether a star import of it brings the name."""
        if self.listed is not None and (name in self.listed or not self.listed_more):
            return name in self.listed
        return not name.startswith("_")

    def exports(self, name: str) -> bool:
        if self.listed is not None and name in self.listed:
            return True
        if name.startswith("_") or (self.listed is not None and not self.listed_more):
            return False
        if name in self.definitions:
            return self.definitions[name].offered
        return self.offers_starred

    @property
    def offers_starred(self) -> bool:
        """Whether the names that its star imports bring may be there for its users."""
        is_package = self.path.endswith(("__init__.py", "__init__.pyi"))
        return self.listed_more or (is_package and self.listed is None)
