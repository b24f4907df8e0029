"""Edits as a commit. The same input gives the same commit, so it can be known again."""

from collections.abc import Sequence
from pathlib import Path

from byleave.code.edits.content import new_content
from byleave.code.edits.model import FileChange
from byleave.code.edits.paths import forbidden
from byleave.core.errors import InputError
from byleave.core.scratch import scratch_folder
from byleave.git.repository import Repository

_EMAIL = "byleave@byleave.invalid"


def make_commit(
    repository: Repository,
    files: Sequence[FileChange],
    onto: str,
    parents: Sequence[str],
    message: str,
    seconds: int,
) -> str:
    """Its tree is that of `onto` with the edits. No filter runs, and no ref moves."""
    entries = b"".join(_entry(repository, onto, file) for file in files)
    with scratch_folder() as folder:
        index = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        repository.run("read-tree", onto, env=index)
        repository.run("update-index", "-z", "--index-info", stdin=entries, env=index)
        tree = repository.run("write-tree", env=index).decode().strip()
    who = f"byleave <{_EMAIL}> {seconds} +0000"
    head = [f"tree {tree}", *(f"parent {one}" for one in parents), f"author {who}"]
    text = "\n".join([*head, f"committer {who}", "", message, ""])
    return _store(repository, "commit", text.encode())


def has_others_work(repository: Repository, tip: str, *bases: str) -> bool:
    """Whether anybody else has made or amended a commit that `tip` has and the bases lack."""
    people = repository.line("log", "--no-mailmap", "--format=%ae%n%ce", tip, "--not", *bases)
    return any(email != _EMAIL for email in people.split("\n")) if people else False


def reaches(repository: Repository, tip: str, commit: str) -> bool:
    return bool(tip) and (tip == commit or repository.merge_base(tip, commit) == commit)


def still_fits(repository: Repository, onto: str, tip: str, paths: Sequence[str]) -> bool:
    """Whether a branch has only gone on from `onto`, and left those files as they were."""
    if not reaches(repository, tip, onto):
        return False
    query = ("--literal-pathspecs", "diff-tree", "-r", "--name-only", onto, tip, "--", *paths)
    return not (paths and repository.line(*query))


def _entry(repository: Repository, onto: str, file: FileChange) -> bytes:
    if why := forbidden(file.path):
        raise InputError(f"{file.path!r} {why}; drop that edit.")
    parts = file.path.split("/")
    for depth in range(1, len(parts) + 1):
        listed = ("--literal-pathspecs", "ls-tree", onto, "--", "/".join(parts[:depth]))
        mode, _, oid = repository.line(*listed).split()[:3] or ("", "", "")
        if depth < len(parts) and mode not in ("", "040000"):
            raise InputError(f"{file.path} does not lie in plain folders; drop that edit.")
    if mode not in ("", "100644", "100755") or oid != (file.old_oid or ""):
        raise InputError(f"{file.path} is not the file that the edit was made for; draft again.")
    if file.deleted:
        return f"0 {'0' * len(onto)}\t{file.path}\0".encode()
    blob = _store(repository, "blob", new_content(file, repository.blob(oid) if oid else b""))
    return f"{mode or '100644'} {blob}\t{file.path}\0".encode()


def _store(repository: Repository, kind: str, data: bytes) -> str:
    return repository.run("hash-object", "-w", "-t", kind, "--stdin", stdin=data).decode().strip()
