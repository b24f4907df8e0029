"""The changed files between two commits."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from byleave.code.limits import LARGE_FILE, require_within_limits
from byleave.code.patch import parse_patch
from byleave.core.change import SUBMODULE_MODE, ChangedFile, FileKind, Hunk
from byleave.core.file_text import decode, is_binary
from byleave.core.scratch import scratch_folder
from byleave.git.cache import Kind, ObjectCache
from byleave.git.process import OFFLINE, decode_path, run_git
from byleave.git.repository import Repository
from byleave.guard.secrets import find_secrets

_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-color", "--unified=3", "--inter-hunk-context=0")
_PREFIXES = ("--src-prefix=a/", "--dst-prefix=b/")
_RAW_ENTRY = re.compile(rb":(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]*)|\w)\0([^\0]*)\0")
_PATHS = Kind("paths", list[str])
# Past this many commits, a second git on a second core saves more than it costs.
_WORTH_SHARING = 1000


def changed_files(repository: Repository, base: str | None, head: str) -> list[ChangedFile]:
    """Every changed file with its hunks. Refuses a change that is past the limits."""
    sides = (base or repository.empty_tree, head)
    compare = ("diff-tree", "-r", "--ignore-submodules=none", "--no-abbrev")
    # Exact renames need no content, so the limits are checked before any is read.
    listed = _parse_raw(repository.run(*compare, "-M100%", "--raw", "-z", *sides))
    huge = _huge_binaries(repository, listed, sides)
    # Past this size git calls a file binary without loading it.
    threshold = ("-c", f"core.bigFileThreshold={LARGE_FILE}")
    output = repository.run(
        *threshold, *compare, "-M", "--raw", "-z", "-p", *_PLAIN, *_PREFIXES, *sides
    )
    raw, _, patch = output.partition(b"\0\0")
    # A file that changed type has two sections, and the later one is the new file.
    sections = {section.path: section for section in parse_patch(patch)}
    files = [
        replace(file, binary=sections[file.path].binary, hunks=sections[file.path].hunks)
        for file in _parse_raw(raw + b"\0")
    ]
    hidden = _hidden_text(repository, [f for f in files if f.binary and f.path not in huge])
    return [
        replace(file, binary=False, hunks=hidden[file.path]) if file.path in hidden else file
        for file in files
    ]


def compare_commits(repository: Repository, pairs: Sequence[str]) -> dict[str, list[str]]:
    """The changed paths for each of `pairs`, which are `COMMIT PARENT`. No content is read."""
    if not pairs:
        return {}
    listing = repository.run(
        "diff-tree", "--stdin", "-r", "--no-renames", "--ignore-submodules=none",
        "-z", "--name-status",
        stdin="".join(f"{pair}\n" for pair in pairs).encode(),
        env=OFFLINE,
    )  # fmt: skip
    by_commit: dict[str, list[str]] = {pair.partition(" ")[0]: [] for pair in pairs}
    paths: list[str] = []
    entries = iter(decode_path(listing).split("\0")[:-1])
    for entry in entries:
        if entry in by_commit:
            paths = by_commit[entry]
        else:  # A status letter, so the next is a path even if it is named like a commit.
            paths.append(next(entries))
    return dict(zip(pairs, by_commit.values(), strict=True))


def diff_texts(pairs: list[tuple[str, str]]) -> list[tuple[Hunk, ...]]:
    """The hunks between each old and new text."""
    with scratch_folder() as scratch:
        for side, name in enumerate(("old", "new")):
            Path(scratch, name).mkdir()
            for number, pair in enumerate(pairs):
                Path(scratch, name, str(number)).write_bytes(pair[side].encode())
        command = ["diff", "--no-index", "--text", "--no-renames", *_PLAIN, *_PREFIXES]
        patch = run_git([*command, "old", "new"], cwd=scratch, ok=(0, 1))
    hunks = {Path(file.path).name: file.hunks for file in parse_patch(patch)}
    return [hunks.get(str(number), ()) for number in range(len(pairs))]


def _parse_raw(raw: bytes) -> list[ChangedFile]:
    files = []
    for entry in _RAW_ENTRY.findall(raw):
        old_mode, new_mode, old_oid, new_oid = (
            value.decode() if value.strip(b"0") else "" for value in entry[:4]
        )
        old_path, path = decode_path(entry[4] or entry[5]), decode_path(entry[5])
        kind: FileKind = "renamed" if entry[4] else "modified"
        if not (old_mode and new_mode):
            kind = "added" if new_mode else "deleted"
        files.append(ChangedFile(path, old_path, kind, old_mode, new_mode, old_oid, new_oid))
    return files


def _huge_binaries(
    repository: Repository, files: list[ChangedFile], sides: tuple[str, str]
) -> set[str]:
    """The paths of binaries too large to load. Refuses the other files past the limits."""
    require_within_limits(len(files))
    edited = [file for file in files if file.old_oid != file.new_oid]
    oids = {file.old_oid for file in edited if file.old_mode not in ("", SUBMODULE_MODE)}
    oids |= {file.new_oid for file in edited if file.new_mode not in ("", SUBMODULE_MODE)}
    for side in sides:
        repository.fetch_missing(side, oids)
    sizes = repository.sizes(oids)
    size = {f.path: max(sizes.get(f.old_oid, 0), sizes.get(f.new_oid, 0)) for f in edited}
    large = (file for file in edited if size[file.path] > LARGE_FILE)
    huge = {f.path for f in large if is_binary(repository.start_of(f.new_oid or f.old_oid))}
    require_within_limits(len(files), sum(size[path] for path in size.keys() - huge))
    return huge


def _hidden_text(repository: Repository, files: list[ChangedFile]) -> dict[str, tuple[Hunk, ...]]:
    """Hunks of text that git calls binary: by an attribute, for a stray NUL, or as UTF-16."""
    texts = {}
    for file in files:
        new = repository.blob(file.new_oid) if file.new_oid else b""
        if is_binary(new):
            continue
        old = repository.blob(file.old_oid) if file.old_oid else b""
        if new or not is_binary(old):
            texts[file.path] = ("" if is_binary(old) else decode(old), decode(new))
    return dict(zip(texts, diff_texts(list(texts.values())), strict=True)) if texts else {}


def changed_paths(
    repository: Repository, pairs: Sequence[str], cache: ObjectCache | None
) -> dict[str, list[str]]:
    """The changed paths for each of `pairs`, which are `COMMIT PARENT`. No content is read."""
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
