"""Whether a change owes a changelog entry."""

from collections.abc import Iterator, Sequence

from byleave.code.api.model import Package
from byleave.code.packages import package_of
from byleave.code.paths import is_source, is_test
from byleave.code.workspace import Workspace
from byleave.docs.changelogs import Record, Records
from byleave.docs.edits import Edit
from byleave.docs.history import Commit
from byleave.docs.result import Changelog, Reason

_RECENT = 20
_ENOUGH = 5
_NO_PACKAGE = Package("", "", False)


def changelog_needs(
    workspace: Workspace,
    edits: Sequence[Edit],
    triggers: Sequence[Reason],
    commits: Sequence[Commit],
) -> Iterator[tuple[Changelog, Reason]]:
    """One answer for each changed package that has a changelog."""
    records = Records(workspace, commits)
    news = {reason.path for reason in triggers}
    code = {edit.file.path for edit in edits if edit.added or edit.removed}
    touched = {*news, *(edit.file.path for edit in edits)}
    groups: dict[tuple[Package, Record], set[str]] = {}
    for path in sorted(touched or workspace.files):
        if record := records.of(path):
            package = package_of(workspace.after, path) or _NO_PACKAGE
            groups.setdefault((package, record), set()).add(path)
    tested = any(map(is_test, workspace.files))
    for (package, record), paths in groups.items():
        updated = _has_entry(workspace, record, package)
        # Each is a sign that users can tell, and the more signs, the weaker a habit will do.
        signs = bool(paths & code) + 2 * bool(paths & news) + (tested and bool(paths & code))
        needed, why = _decide(workspace, record, package, signs, commits)
        if updated:
            needed, why = False, f"The change already has its entry in {record.path}."
        found = Changelog(package.path, package.name, record.path, record.form, needed, updated)
        yield found, Reason("changelog", why, package.name, record.path)


def _has_entry(workspace: Workspace, record: Record, package: Package) -> bool:
    entries = [f for f in workspace.files.values() if f.added and record.holds(f.path)]
    if record.form == "changesets" and package.name:
        quoted = [f"{quote}{package.name}{quote}:" for quote in ("", '"', "'")]
        lines = (line for file in entries for line in workspace.text(file).split("\n"))
        return any(line.startswith(tuple(quoted)) for line in lines)
    return bool(entries)


def _decide(
    workspace: Workspace, record: Record, package: Package, signs: int, commits: Sequence[Commit]
) -> tuple[bool, str]:
    setting = workspace.config.docs.changelog
    if setting == "never":
        return False, "The repository's settings ask for no changelog entries."
    if not signs:
        return False, "Nothing changes that users would notice."
    if setting == "always":
        return True, f"The repository's settings ask for an entry in {record.path}."
    if package.private and record.form == "changesets":
        return False, f"`{package.name}` is private, so it has no releases."
    folder = f"{package.path}/" if package.path else ""
    changes = (c for c in commits if any(p.startswith(folder) and is_source(p) for p in c))
    recent = [any(map(record.holds, commit)) for commit in changes][:_RECENT]
    if len(recent) < _ENOUGH:
        told = f"The project keeps {record.path}, and has too little history to show a habit"
        if signs > 1:
            return True, f"{told}; a change that users can see gets an entry."
        return False, f"{told}; this change looks internal."
    habit = f"{sum(recent)} of the last {len(recent)} source changes had an entry in {record.path}"
    if sum(recent) / len(recent) >= _HABIT_NEEDED[min(signs, 3)]:
        return True, f"{habit}."
    return False, f"Only {habit}."


_HABIT_NEEDED = {1: 0.5, 2: 0.3, 3: 0.2}
