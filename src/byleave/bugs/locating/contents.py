"""How often a report's terms occur in files. Each version of a file is read only once."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import msgspec

from byleave.bugs.locating.terms import OTHERS, terms
from byleave.code.generated import Generated, has_generated_header
from byleave.core.progress import stage
from byleave.git.cache import Kind, ObjectCache
from byleave.git.tree import Tree

_AT_A_TIME = 500


class _Content(msgspec.Struct, array_like=True):
    is_text: bool
    says_generated: bool
    counts: dict[int, int]
    """By each term's digest, since a term may be part of a secret."""


_CONTENTS = Kind("terms", _Content)


def term_counts(
    tree: Tree, paths: Sequence[str], wanted: Collection[str], cache: ObjectCache
) -> Iterator[tuple[str, Counter[str] | None]]:
    """In the order of `paths`. None for a file that is binary or generated."""
    digests, generated = {_digest(term): term for term in wanted}, Generated(tree)
    for at in range(0, len(paths), _AT_A_TIME):
        verdicts = {path: generated.by_path(path) for path in paths[at : at + _AT_A_TIME]}
        with stage(f"Reading files: {at:,} of {len(paths):,}"):
            contents = _contents(tree, [path for path in verdicts if not verdicts[path]], cache)
        for path, verdict in verdicts.items():
            content = contents.get(path)
            if content and content.is_text and not (verdict is None and content.says_generated):
                yield path, _narrowed(content.counts, digests)
            else:
                yield path, None


def _contents(tree: Tree, paths: Sequence[str], cache: ObjectCache) -> dict[str, _Content]:
    by_id = {tree.files[path]: path for path in paths}
    known = cache.get(_CONTENTS, by_id)
    fresh = {oid: _read(tree.text(path) or "") for oid, path in by_id.items() if oid not in known}
    cache.put(_CONTENTS, fresh)
    known |= fresh
    return {path: known[tree.files[path]] for path in paths}


def _read(text: str) -> _Content:
    counts = terms(text)
    by_digest = dict(zip(map(_digest, counts), counts.values(), strict=True))
    return _Content(bool(text), has_generated_header(text), by_digest)


def _narrowed(counts: dict[int, int], wanted: dict[int, str]) -> Counter[str]:
    shared = Counter({wanted[digest]: counts[digest] for digest in counts.keys() & wanted.keys()})
    shared[OTHERS] = sum(counts.values()) - shared.total()
    return shared


@lru_cache(maxsize=100_000)
def _digest(term: str) -> int:
    return int.from_bytes(hashlib.blake2b(term.encode(), digest_size=7).digest())
