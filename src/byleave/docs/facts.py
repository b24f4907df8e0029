"""What a change certainly does to what users see. A review can afford this much."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from byleave.code.api.model import ApiChange
from byleave.code.api.surface import diff_api
from byleave.code.workspace import Workspace
from byleave.core.change import ChangedFile
from byleave.docs.library import Library
from byleave.docs.paths import is_changelog, is_doc_path
from byleave.docs.result import Reason, StaleLine
from byleave.docs.triggers.api import api_reasons
from byleave.docs.triggers.manifests import manifest_reasons
from byleave.docs.triggers.names import changed_names

# Docs of this size are taken for the docs of the change, which need not name each of its symbols.
_WHOLE_FEATURE_LINES = 10
_API_RULES = ("api.added", "api.removed", "api.renamed", "api.changed")


@dataclass(frozen=True)
class Facts:
    reasons: list[Reason]
    """The triggers, whether the change documents them or not."""
    stale: list[StaleLine]
    api_changes: tuple[ApiChange, ...]
    unparsed: dict[str, str]


def gather(workspace: Workspace, files: Sequence[ChangedFile], library: Library) -> Facts:
    """`files` are the changed text files that are neither ignored nor generated."""
    diff = diff_api(workspace)
    skipped = {file.old_path for file in workspace.files.values()} | workspace.files.keys()
    skipped -= {path for file in files for path in (file.path, file.old_path)}
    changes = tuple(change for change in diff.changes if change.symbol.path not in skipped)
    public = tuple(change for change in changes if _is_public(workspace, change))
    told = {one.old.short_name for one in changes if one.old and one.aspect == "name"}
    names, uncompared = changed_names(workspace, files, library)
    # Half a manifest does not parse.
    needs, unparsed = manifest_reasons(
        workspace, () if workspace.change.hunks_only else files, library
    )
    reasons = [
        *api_reasons(public),
        *(one.reason for one in names if one.name.word not in told),
        *needs,
    ]
    stale = []
    moves = any(file.kind in ("renamed", "deleted") for file in workspace.files.values())
    if moves or any(change.old for change in changes) or not all(one.is_new for one in names):
        from byleave.docs.stale.gone import gone_names
        from byleave.docs.stale.search import stale_lines

        stale = stale_lines(workspace, gone_names(changes, names))
    return Facts(
        [replace(reason, message=workspace.mask(reason.message)) for reason in reasons],
        [each for each in stale if not workspace.config.is_off("docs.stale", each.path)],
        public,
        uncompared | diff.unparsed | unparsed,
    )


def _is_public(workspace: Workspace, change: ApiChange) -> bool:
    """Turning every `api` rule off is how a repository says that it has no public API there."""
    path = (change.new or change.symbol).path
    return not all(workspace.config.is_off(rule, path) for rule in _API_RULES)


def wants_docs(workspace: Workspace, path: str) -> bool:
    return not workspace.config.is_off("docs.missing", path)


def edited_pages(workspace: Workspace) -> list[ChangedFile]:
    return [
        file
        for file in workspace.files.values()
        if file.hunks and is_doc_path(file.path, workspace.config) and not is_changelog(file.path)
    ]


def undocumented(workspace: Workspace, reasons: Sequence[Reason]) -> list[Reason]:
    """The triggers that the change's own edits to the docs do not cover, nor the settings waive."""
    reasons = [reason for reason in reasons if wants_docs(workspace, reason.path)]
    pages = edited_pages(workspace)
    if not pages:
        return list(reasons)
    near = "\n".join(line.text for file in pages for hunk in file.hunks for line in hunk.lines)
    words = set(re.findall(r"[a-z0-9_]+", near.lower()))
    written = sum(len(file.added) for file in pages)

    def is_covered(reason: Reason) -> bool:
        if reason.kind == "support":
            versions = set(re.findall(r"\d+(?:\.\d+)?", reason.message))
            return any(version in near for version in versions)
        if reason.kind == "api":
            named = (re.split(r"[./]", reason.subject)[-1], *re.findall(r"`(\w+)`", reason.message))
            return written >= _WHOLE_FEATURE_LINES or any(name.lower() in words for name in named)
        return re.sub(r"/v\d+$", "", reason.subject).rpartition("/")[2].lower() in near.lower()

    left = [reason for reason in reasons if not is_covered(reason)]
    whole = len(left) < len(reasons) and written >= _WHOLE_FEATURE_LINES
    return [] if whole else left
