"""From the way that a linter names a file, on whatever machine it ran, to a repository path."""

import posixpath
import re
from functools import cached_property
from urllib.parse import unquote

from byleave.code.workspace import Workspace
from byleave.review.sarif.log import ArtifactLocation, Run

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z][\w+.-]*:[/\\]")
_MAX_BASES = 10


def full_uri(location: ArtifactLocation, run: Run) -> str:
    artifacts = run.artifacts or ()
    if location.uri is None and 0 <= location.index < len(artifacts):
        location = artifacts[location.index].location or location
    uri = location.uri or ""
    for _ in range(_MAX_BASES):
        base = (run.original_uri_base_ids or {}).get(location.uri_base_id or "")
        if base is None or _ABSOLUTE.match(uri):
            break
        uri, location = posixpath.join(base.uri or "", uri), base
    return uri


class Paths:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._known: dict[str, str | None] = {}

    def resolve(self, uri: str) -> str | None:
        if uri not in self._known:
            # Some linters do not encode, so `%20` may be just what the file is called.
            self._known[uri] = self._find(unquote(uri)) or self._find(uri)
        return self._known[uri]

    def _find(self, written: str) -> str | None:
        files = self._workspace.after
        path = posixpath.normpath(re.sub(r"^file:(//[^/]*)?", "", written).replace("\\", "/"))
        root = (self._workspace.change.work_tree or "").replace("\\", "/").strip("/")
        if root and path.lstrip("/").startswith(f"{root}/"):
            inside = path.lstrip("/").removeprefix(f"{root}/")
            return inside if inside in files else None
        if _ABSOLUTE.match(path) or path.startswith("../"):
            # The checkout was somewhere else. The longest ending that is a file here is the one.
            parts = path.split("/")
            endings = ("/".join(parts[start:]) for start in range(1, len(parts)))
            return next((ending for ending in endings if ending in files), None)
        if path in files:
            return path
        # The linter ran in a subfolder.
        named = self._by_name.get(posixpath.basename(path), ())
        candidates = [known for known in named if known.endswith(f"/{path}")]
        return candidates[0] if len(candidates) == 1 else None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._workspace.after.files:
            by_name.setdefault(posixpath.basename(path), []).append(path)
        return by_name
