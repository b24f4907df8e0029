"""The paths that commits changed, from the cache where it has them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from byleave.code.diff import compare_commits
from byleave.git.cache import Kind, ObjectCache
from byleave.git.repository import Repository
from byleave.guard.secrets import find_secrets

_PATHS = Kind("paths", list[str])
# Past this many commits, a second git on a second core saves more than it costs.
_WORTH_SHARING = 1000


def changed_paths(
    repository: Repository, pairs: Sequence[str], cache: ObjectCache | None
) -> dict[str, list[str]]:
    """By each of `pairs`, which are `COMMIT PARENT`. This reads no file's content."""
    known = cache.get(_PATHS, pairs) if cache else {}
    new = [pair for pair in pairs if pair not in known]
    half = len(new) // 2 if len(new) > _WORTH_SHARING else 0
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(compare_commits, repository, new[:half])
        fresh = compare_commits(repository, new[half:]) | first.result()
    if cache and fresh:
        cache.put(_PATHS, _without_secrets(fresh))
    return known | fresh


def _without_secrets(changed: dict[str, list[str]]) -> dict[str, list[str]]:
    """A file's name can hold one too."""
    names = sorted(set().union(*changed.values()))
    parts = {part for one in find_secrets("\n".join(names)) for part in one.value.split("\n")}
    unsafe = {name for part in parts for name in names if part in name}
    return {pair: paths for pair, paths in changed.items() if unsafe.isdisjoint(paths)}
