"""Python packages for tests."""

LIBRARY = {"pyproject.toml": '[build-system]\nrequires = []\n[project]\nname = "pkg"\n'}


def library(files):
    """A published package `pkg` with these modules. A lone text is its `__init__.py`."""
    files = {"__init__.py": files} if isinstance(files, str | bytes) else files
    return LIBRARY | {f"pkg/{path}": text for path, text in files.items()}
