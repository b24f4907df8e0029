"""AACR-Bench's cases: pull requests, each with the review comments that its authors accepted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from byleave.code.request import between
from byleave.core.change import Side
from byleave.core.errors import InputError
from byleave.core.file_text import decode
from byleave.core.files import read_file
from byleave.evals.review.cases import LineRange, ReviewCase, ScoredCase
from byleave.git.repository import Repository
from byleave.git.snapshot import Snapshot

_MAX_BYTES = 50_000_000
_PULL = re.compile(r"https?://[^/]+/(\w[\w.-]*)/(\.?\w[\w.-]*)/pull/(\d+)\b")
_SIDES: dict[str, Side] = {"right": "new", "left": "old"}
_DEFECT = re.compile("defect|security", re.IGNORECASE)

_CommitId = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-fA-F]{7,64}\Z")]
_LineNumber = Annotated[int, msgspec.Meta(ge=1)]


class Comment(msgspec.Struct, frozen=True):
    path: Annotated[str, msgspec.Meta(min_length=1)]
    from_line: _LineNumber
    to_line: _LineNumber | None = None
    side: str | None = None
    category: str | None = None

    def __post_init__(self) -> None:
        if self.side and self.side.strip().lower() not in _SIDES:
            raise ValueError(f"The side {self.side!r} is neither `left` nor `right`")

    @property
    def place(self) -> LineRange:
        # The published file has a range that runs backwards.
        first, last = sorted((self.from_line, self.to_line or self.from_line))
        side = _SIDES[(self.side or "right").strip().lower()]
        path = self.path.strip().replace("\\", "/")
        return LineRange(path, side, first, last, bool(_DEFECT.search(self.category or "")))


class Pull(msgspec.Struct, frozen=True):
    url: str = msgspec.field(name="githubPrUrl")
    source_commit: _CommitId
    """The base."""
    target_commit: _CommitId
    """The head."""
    comments: Annotated[list[Comment], msgspec.Meta(min_length=1)]

    def __post_init__(self) -> None:
        self.address  # noqa: B018 - so that a wrong one is reported with its place in the file

    @property
    def address(self) -> tuple[str, ...]:
        """The owner, the repository's name and the number."""
        if found := _PULL.match(self.url.strip()):
            return found.groups()
        raise ValueError(f"{self.url!r} is not a pull request's URL")

    @property
    def name(self) -> str:
        return "{}/{}#{} {}".format(*self.address, self.target_commit[:10].lower())


def read_pulls(path: Path) -> list[Pull]:
    text = decode(read_file(path, "file of cases", _MAX_BYTES))
    try:
        pulls = msgspec.json.decode(text, type=list[Pull], strict=False)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{path} is not in AACR-Bench's format ({error}); give a file like its "
            "positive_samples.json."
        ) from error
    if not pulls:
        raise InputError(f"{path} holds no cases; give AACR-Bench's positive_samples.json.")
    names = [pull.name for pull in pulls]
    if len(set(names)) < len(names):
        raise InputError(f"{path} holds {max(names, key=names.count)} twice; take one out.")
    return pulls


def locate(pull: Pull, clones: Path, scratch: Path) -> ReviewCase | ScoredCase:
    """The pull request in the first clone that has its commits, or why it cannot be reviewed."""
    owner, name, number = pull.address
    places = tuple(comment.place for comment in pull.comments)
    why = f"No clone of {owner}/{name} is in {clones}."
    for repository, named in _repositories(clones, owner, name):
        with repository:
            commits = (pull.source_commit, pull.target_commit)
            lacking = [one for one in commits if not _has(repository, one)]
            if not lacking:
                with Snapshot(repository, scratch).repository as private:
                    change = between(private, *commits)
                return ReviewCase(pull.name, "benchmark", pull.url, change, places)
            if named or len(lacking) == 1:
                fetch = f"git fetch origin pull/{number}/head {' '.join(lacking)}"
                why = f"{repository.root} lacks its commits; run `{fetch}` there."
    return ScoredCase(
        pull.name,
        (why,),
        kind="benchmark",
        title=pull.url,
        result="not_run",
        checks_result="not_run",
        places=places,
    )


def _has(repository: Repository, commit: str) -> bool:
    # A partial clone would otherwise download the commit, and keep it.
    offline = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
    asked = ("rev-parse", "--quiet", "--verify", f"{commit}^{{commit}}")
    return bool(repository.run(*asked, env=offline, ok=(0, 1, 128)))


def _repositories(clones: Path, owner: str, name: str) -> Iterator[tuple[Repository, bool]]:
    """Each with whether it bears the repository's name."""
    for folder in (f"{owner}/{name}", f"{owner}/{name}.git", name, f"{name}.git", ""):
        path = clones / folder
        # Git would take any other folder for part of a repository above it.
        if (path / ".git").exists() or (path / "objects").is_dir():
            with suppress(InputError):
                yield Repository.discover(path), path.resolve().name.removesuffix(".git") == name
