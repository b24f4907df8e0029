"""What a revision offers for locating a bug: its files, and the fixes that led up to it."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import func, select

from byleave.bugs.linking import Linked, Links
from byleave.bugs.locating.terms import terms
from byleave.code.fixes.history import MAX_FIX_FILES, holds_behaviour
from byleave.code.fixes.log import Commit, fixes_among, read_log
from byleave.code.generated import Generated
from byleave.code.paths import language_of
from byleave.core.bug import Bug
from byleave.git.tree import Tree
from byleave.store.scoped import within
from byleave.store.tables.bugs import bug_texts

_MAX_FILE_BYTES = 500_000
_MAX_BYTES = 50_000_000
_DESCRIPTION_CHARS = 1000
_BATCH = 500


@dataclass(frozen=True)
class PastFix:
    commit: Commit
    bug: Linked | None
    words: Counter[str]
    """Of its message and its bug's report."""
    paths: list[str]


@dataclass(frozen=True)
class Facts:
    files: dict[str, Counter[str]]
    """The words of each file that was searched."""
    fixes: list[PastFix]
    """Newest first."""
    gaps: list[str]


def gather(tree: Tree, bug: Bug, links: Links) -> Facts:
    gaps: list[str] = []
    past = _past_fixes(tree, bug, links, gaps)
    fixed = Counter(path for fix in past for path in fix.paths)
    paths = [path for path in tree.files if holds_behaviour(path)]
    paths = paths or [path for path in tree.files if language_of(path)]
    tree.prefetch(paths)
    sizes = tree.repository.sizes(tree.files[path] for path in paths)
    generated, room = Generated(tree), _MAX_BYTES
    files = {}
    for at, path in enumerate(
        sorted(paths, key=lambda path: (-fixed[path], not language_of(path)))
    ):
        if room < 0:
            gaps.append(f"The repository is large, so {len(paths) - at:,} files were not searched.")
            break
        size = sizes.get(tree.files[path], 0)
        if 0 < size <= _MAX_FILE_BYTES and (text := tree.text(path)) and path not in generated:
            files[path] = terms(text)
            room -= size
    return Facts(files, past, gaps)


def _past_fixes(tree: Tree, bug: Bug, links: Links, gaps: list[str]) -> list[PastFix]:
    """Without the bug's own, which would be the answer and not a prediction."""
    if tree.commit is None:
        return []
    log = read_log(tree.repository, tree.commit, keyed=True)
    gaps += log.gaps
    commits = fixes_among(log.changed, links.find)
    known = links.find({key for commit in commits for key in commit.issues})
    reports = _reports(links, sorted({each.id for each in known.values()}))
    past = []
    for commit in commits:
        named = [known[key] for key in commit.issues if key in known]
        paths = [path for path in log.changed[commit] if holds_behaviour(path)]
        if 0 < len(paths) <= MAX_FIX_FILES and all(each.id != bug.id for each in named):
            about = named[0] if named else None
            text = f"{commit.title}\n{reports.get(about.id, '') if about else ''}"
            past.append(PastFix(commit, about, terms(text), paths))
    return past


def _reports(links: Links, ids: list[int]) -> dict[int, str]:
    start = func.substr(bug_texts.c.description, 1, _DESCRIPTION_CHARS)
    query = select(bug_texts.c.bug, bug_texts.c.title, start).where(within(bug_texts, links.scope))
    with links.database.read() as connection:
        return {
            bug: f"{title}\n{title}\n{description}"
            for at in range(0, len(ids), _BATCH)
            for bug, title, description in connection.execute(
                query.where(bug_texts.c.bug.in_(ids[at : at + _BATCH]))
            )
        }
