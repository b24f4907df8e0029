"""Packages in which adding a module is all that it takes to add a check, a tool or a table."""

import importlib
import pkgutil
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    """Imports the package's modules, in order of name. A lone module gives itself."""
    imported = importlib.import_module(package)
    if not hasattr(imported, "__path__"):
        return [imported]
    found = pkgutil.iter_modules(imported.__path__)
    return [importlib.import_module(f"{package}.{module.name}") for module in found]
