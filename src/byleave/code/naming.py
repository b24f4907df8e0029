"""Names for a local repository, its default branch and its changes."""

from byleave.core.change import Change
from byleave.git.repository import Repository

_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")


def repository_name(repository: Repository) -> str:
    return str(repository.root)


def name_change(
    repository: Repository,
    base: str | None,
    head: str,
    target: str | None,
    description: str,
    notes: tuple[str, ...] = (),
) -> Change:
    return Change(
        repository=repository_name(repository),
        git_dir=str(repository.git_dir),
        base=base,
        head=head,
        target=target,
        description=description,
        work_tree=str(repository.work_tree) if repository.work_tree else None,
        snapshot=str(repository.snapshot) if repository.snapshot else None,
        notes=notes,
    )


def default_branch(repository: Repository) -> str | None:
    """The remote's default branch, or its local twin when that is ahead and not checked out."""
    listing = repository.line(
        "for-each-ref", "--format=%(refname) %(symref) %(HEAD)", "refs/heads", "refs/remotes/origin"
    )
    refs = {name: rest for name, *rest in map(str.split, listing.splitlines())}
    announced = [ref.split("/", 3)[3] for ref in refs.get("refs/remotes/origin/HEAD", [])]
    for name in (*announced, *_USUAL_DEFAULTS):
        local, remote = f"refs/heads/{name}", f"refs/remotes/origin/{name}"
        if remote not in refs:
            if local in refs:
                return name
            continue
        elsewhere = local in refs and "*" not in refs[local]
        if elsewhere and repository.merge_base(local, remote) == repository.commit(remote):
            return name
        return f"origin/{name}"
    return None
