"""As much of Gitea as reading one pull request takes, with git's plain HTTP protocol."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from byleave.core.toml import Table

NAME = "team/shop"

_GIT_FILE = re.compile(rf"/{NAME}\.git/(HEAD|info/refs|objects/\w\w/\w+)")


class Pull(Table, frozen=True):
    number: int
    title: str
    body: str
    author: str
    branch: str
    comments: tuple[str, ...]
    files: dict[str, str]


@dataclass(frozen=True)
class SampleForge:
    clone: Path
    pull: Pull
    base: str
    head: str
    writes: list[str] = field(default_factory=list)
    """The requests that would have changed something."""

    def respond(self, method: str, path: str, _body: bytes) -> bytes | None:
        if method != "GET":
            self.writes.append(f"{method} {path}")
            return None
        if stored := _GIT_FILE.fullmatch(path):
            file = self.clone / ".git" / stored[1]
            return file.read_bytes() if file.is_file() else None
        answers = self._api()
        return msgspec.json.encode(answers[path]) if path in answers else None

    def _api(self) -> dict[str, object]:
        pull, repo, api = self.pull, {"full_name": NAME, "private": True}, f"/api/v1/repos/{NAME}"
        said = {"user": {"login": "dev-a"}, "created_at": "2024-06-30T12:00:00Z"}
        return {
            "/api/v1/user": {"login": "byleave"},
            f"{api}/labels": [],
            f"{api}/pulls/{pull.number}/reviews": [],
            f"{api}/issues/{pull.number}/comments": [
                {"id": at, "body": text, **said} for at, text in enumerate(pull.comments, 1)
            ],
            f"{api}/pulls/{pull.number}": {
                "id": 1,
                "number": pull.number,
                "state": "open",
                "title": pull.title,
                "body": pull.body,
                "user": {"login": pull.author},
                "base": {"ref": "main", "sha": self.base, "repo": repo},
                "head": {"ref": pull.branch, "sha": self.head, "repo": repo},
            },
        }
