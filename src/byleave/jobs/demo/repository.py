"""A small sample repository, with a branch that is worth reviewing."""

import tomllib
from importlib.resources import files
from pathlib import Path

from byleave.core.identity import digest
from byleave.git.process import run_git

_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Sample"), ("EMAIL", "sample@example.com"))
}


def build_sample(folder: Path) -> None:
    """Leaves the branch checked out."""
    history = tomllib.loads(files(__package__).joinpath("history.toml").read_text("utf-8"))
    # Made up here, so that byleave's own source holds nothing that looks like a secret.
    password = digest("sample")[:20]
    run_git(["init", "--quiet", "--template=", "--initial-branch=main", str(folder)])
    for commit in history["commits"]:
        if "branch" in commit:
            run_git(["checkout", "--quiet", "-b", commit["branch"]], cwd=folder)
        texts = {k: text.replace("{{password}}", password) for k, text in commit["files"].items()}
        record_files(folder, texts, commit["message"])


def record_files(folder: Path, texts: dict[str, str], message: str) -> None:
    for path, text in texts.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    run_git(["add", "--all", "--force"], cwd=folder)
    run_git(["commit", "--quiet", "--no-gpg-sign", "--message", message], cwd=folder, env=_AUTHOR)
