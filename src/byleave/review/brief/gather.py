"""Puts a change's brief together."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from byleave.code.api.surface import diff_api, has_api
from byleave.code.manifests.changes import dependency_changes
from byleave.code.owners import owners_of
from byleave.code.paths import is_source
from byleave.code.workspace import Workspace
from byleave.core.background import in_background
from byleave.core.change import ChangedFile
from byleave.core.services import FORGES
from byleave.core.text import plural
from byleave.git.process import GitError
from byleave.review.brief import past
from byleave.review.brief.areas import areas_of
from byleave.review.brief.facts import Brief, Reviewer, StartingPoint
from byleave.review.brief.wording import in_a_sentence
from byleave.review.migrations import framework_of

_MANY_FIXES = 3
_MAX_LISTED = 5
_MAX_AUTHORS = 3
_MAX_DEPENDENCIES = 500


def start_brief(workspace: Workspace, files: Sequence[ChangedFile]) -> Callable[[], Brief]:
    """What gives the brief. Git reads the history meanwhile, in the background."""
    read = in_background(lambda: _read_history(workspace))
    return lambda: _brief(workspace, files, *read())


def _read_history(workspace: Workspace) -> tuple[list[past.PastCommit], set[str]]:
    """The commits before the change, and the change's own authors."""
    change, repository = workspace.change, workspace.repository
    if not change.base or change.hunks_only:
        return [], set()
    try:
        own = repository.run("rev-list", "-n200", "--format=%aN", f"{change.base}..{change.head}")
        commits = past.read_past(repository, change.base, workspace.cache)
    except GitError:
        if not repository.is_partial:
            raise
        return [], set()  # The clone lacks the trees of past commits.
    return commits, set(own.decode("utf-8", "replace").split("\n"))


def _brief(
    workspace: Workspace,
    files: Sequence[ChangedFile],
    commits: list[past.PastCommit],
    own: set[str],
) -> Brief:
    touched = {path for file in workspace.files.values() for path in (file.path, file.old_path)}
    edited = {file.old_path for file in files if file.kind != "added"}
    brief = Brief(
        areas=areas_of(files, workspace),
        dependencies=dependency_changes(workspace)[:_MAX_DEPENDENCIES],
        migrations=[file.path for file in files if framework_of(file, workspace)],
        companions=[
            one for one in past.companions(commits, touched) if one.path in workspace.after
        ][:_MAX_LISTED],
        reviewers=_reviewers(workspace, past.authors(commits, edited), own),
    )
    fixes = past.recent_fixes(commits, set(filter(is_source, edited)))
    start = _starting_points(workspace, files, brief, fixes)
    # Masked first, since half a password no longer looks like one.
    brief = _masked(replace(brief, start=start), workspace)
    return replace(brief, summary=in_a_sentence(brief))


def _starting_points(
    workspace: Workspace, files: Sequence[ChangedFile], brief: Brief, fixes: Counter[str]
) -> list[StartingPoint]:
    has_one = any(has_api(file.path) for file in files)
    api = (
        [one for one in diff_api(workspace).changes if not one.symbol.package.private]
        if has_one
        else []
    )
    names = {file.old_path: file.path for file in files}
    said = [
        *((one.symbol.path, "breaks the public API") for one in api if one.breaking),
        *((path, "a migration") for path in brief.migrations),
        *(
            (path, f"{count} fixes in {past.RECENT_DAYS // 30} months")
            for path, count in fixes.most_common()
            if count >= _MANY_FIXES
        ),
        *((one.symbol.path, "public API") for one in api if not one.breaking),
        *((one.path, "dependencies") for one in brief.dependencies if not one.locked),
    ]
    reasons: dict[str, dict[str, None]] = {}
    for path, reason in said:
        if (path := names.get(path, path)) in workspace.files:
            reasons.setdefault(path, {})[reason] = None
    for why in (why for why in reasons.values() if "breaks the public API" in why):
        why.pop("public API", None)
    return [StartingPoint(path, [*why]) for path, why in reasons.items()][:_MAX_LISTED]


def _reviewers(workspace: Workspace, authors: Counter[str], own: set[str]) -> list[Reviewer]:
    # A local change has no forge, so the place of the file tells whose rules it follows.
    forge = next(
        (
            name
            for name, one in FORGES.items()
            if any(map(workspace.target.__contains__, one.owners_files))
        ),
        None,
    )
    owners = sorted(owners_of(workspace.target, forge, workspace.files)) if forge else []
    others = [pair for pair in authors.most_common() if pair[0] not in own and pair[1] > 1]
    return [
        *(Reviewer(owner.removeprefix("@"), "code owner") for owner in owners[:_MAX_LISTED]),
        *(Reviewer(name, plural(count, "recent commit")) for name, count in others[:_MAX_AUTHORS]),
    ]


def _masked(brief: Brief, workspace: Workspace) -> Brief:
    """A dependency's URL can hold a password, and any name can hold a token."""

    def masked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: masked(one) for key, one in value.items()}
        if isinstance(value, list):
            return list(map(masked, value))
        return workspace.mask(value) if isinstance(value, str) and len(value) > 12 else value

    return msgspec.convert(masked(msgspec.to_builtins(brief)), Brief)
