"""The options that name a change."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.core.errors import InputError
from byleave.core.files import read_file

if TYPE_CHECKING:
    from byleave.code.request import ChangeRequest
    from byleave.core.repo_config import RepoConfig

Repo = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The repository. Default: the current folder.")
]
Config = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Use this for the target's .byleave.toml.")
]
_HOST_AND_PATH = re.compile(r"(?!.*\.\.)[\w-]+(\.[\w-]+)+(:\d+)?/[^/]+/")


@dataclass(frozen=True)
class Named:
    """A pull request if it has a URL, and else a local change."""

    name: Annotated[
        str | None,
        typer.Argument(metavar="[CHANGE]", help="A pull request's URL, a commit, or A..B."),
    ] = None
    repo: Repo = None
    base: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Compare from the merge base with this commit."),
    ] = None
    head: Annotated[
        str | None, typer.Option(metavar="REV", help="Compare up to it. Default: HEAD.")
    ] = None
    staged: Annotated[bool, typer.Option("--staged", help="Take what is staged.")] = False
    patch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take a patch; - reads standard input.")
    ] = None

    def __post_init__(self) -> None:
        if self.url:
            refuse_with("a URL", {"--repo": self.repo, **self.local_flags})
        elif self.name:
            refuse_with("a commit or a range", self.local_flags)

    @property
    def url(self) -> str | None:
        """The name, if it is a URL. People also leave out its scheme."""
        if not (name := self.name):
            return None
        from byleave.forges.address import is_url

        return name if is_url(name) or _HOST_AND_PATH.match(name) else None

    @property
    def local_flags(self) -> dict[str, object]:
        return {f"--{name}": getattr(self, name) for name in ("base", "head", "staged", "patch")}

    def request(self) -> "ChangeRequest":
        from byleave.code.request import ChangeRequest

        patch = _read_patch(self.patch) if self.patch else None
        return ChangeRequest(self.repo, self.base, self.head, self.staged, patch, self.name)


def refuse_with(what: str, flags: Mapping[str, object]) -> None:
    if given := next((flag for flag, value in flags.items() if value), None):
        raise InputError(f"{given} does not go with {what}; leave one of them out.")


def read_config(path: Path | None) -> "RepoConfig | None":
    from byleave.core.repo_config import parse_repo_config
    from byleave.core.toml import MAX_BYTES

    if path is None:
        return None
    return parse_repo_config(read_file(path, "config file", MAX_BYTES), str(path))


def _read_patch(path: Path) -> bytes:
    from byleave.code.limits import MAX_BYTES

    if str(path) != "-":
        return read_file(path, "patch", MAX_BYTES)
    if sys.stdin.isatty():
        raise InputError("`--patch -` reads standard input; pipe a patch into it.")
    patch = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(patch) > MAX_BYTES:
        raise InputError(f"The patch is over the limit of {MAX_BYTES:,} bytes; make it smaller.")
    return patch
