"""The gold cases: small projects, and changes to them, as commits of one repository."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Literal

from byleave.code.naming import name_change
from byleave.core.change import Change
from byleave.core.toml import Table, load_packaged
from byleave.git.repository import Repository


class Gold(Table, frozen=True):
    name: str
    expect: Literal["write", "silent", "bootstrap"]
    edits: tuple[tuple[str, str, str], ...] = ()
    """Path, old text and new text. With no old text, the new is added at the end."""
    without: tuple[str, ...] = ()
    """Files and folders of the project that this case never had."""
    targets: tuple[str, ...] = ()
    """Any of these pages is right, or any in such a folder."""
    says: str = ""
    """What a right draft adds to one of them."""


class _Project(Table, frozen=True):
    files: dict[str, str]
    cases: tuple[Gold, ...]


Sample = tuple[Gold, dict[str, str]]


def load_samples() -> list[Sample]:
    samples = []
    for file in sorted((files(__package__) / "cases").iterdir(), key=lambda file: file.name):
        project = load_packaged(__package__, f"cases/{file.name}", _Project)
        samples += [(case, project.files) for case in project.cases]
    return samples


def commit_samples(repository: Repository, samples: Sequence[Sample]) -> list[Change]:
    stream = b""
    for number, (case, project) in enumerate(samples):
        before = {path: text for path, text in project.items() if not path.startswith(case.without)}
        stream += _commit(number, before) + _commit(number, _edited(case, before))
    repository.run("fast-import", "--quiet", stdin=stream)
    names = (f"case-{number}{step}" for number in range(len(samples)) for step in ("~", ""))
    ids = repository.line("rev-parse", *names).split()
    return [
        name_change(repository, base, head, base, case.name)
        for (case, _), base, head in zip(samples, ids[::2], ids[1::2], strict=True)
    ]


def _edited(case: Gold, before: dict[str, str]) -> dict[str, str]:
    after = dict(before)
    for path, old, new in case.edits:
        text = after.get(path, "")
        assert old in text, f"{case.name}: {path} lacks {old!r}"
        after[path] = text.replace(old, new) if old else text + new
    return after


def _commit(number: int, tree: dict[str, str]) -> bytes:
    head = b"commit refs/heads/case-%d\ncommitter byleave <byleave@invalid> 0 +0000\n" % number
    entries = (
        b"M 100644 inline %b\ndata %d\n%b\n" % (path.encode(), len(data := text.encode()), data)
        for path, text in tree.items()
    )
    return head + b"data 6\nChange\ndeleteall\n" + b"".join(entries)
