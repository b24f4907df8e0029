"""The sample repository: a history with fixes, and branches that are worth reviewing."""

from datetime import datetime, timedelta
from pathlib import Path

from byleave.core.identity import digest
from byleave.git.process import run_git
from byleave.jobs.demo.script import Commit, branches, main_commits
from byleave.jobs.demo.tracker import SampleTracker

_NAME, _EMAIL = "Sample", "sample@example.com"
_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", _NAME), ("EMAIL", _EMAIL))
}


def build_sample(folder: Path, tracker: SampleTracker, today: datetime) -> None:
    """Leaves `main` checked out. The same day gives the same commits."""
    stream: list[bytes] = []
    main: dict[str, str] = {}
    for commit in main_commits():
        message, at = commit.message, today - timedelta(commit.days_ago)
        if commit.fixes:
            message, at = f"{tracker.keys[commit.fixes]}: {message}", tracker.fixed[commit.fixes]
        stream += [_opening("main", message, at), *_changed(main, commit)]
    for branch in branches():
        texts = dict(main)
        stream.append(f"reset refs/heads/{branch.branch}\nfrom refs/heads/main\n".encode())
        for push in branch.pushes:
            opening = _opening(branch.branch, push.message or branch.title, today)
            stream += [opening, *_changed(texts, push)]
    options = ("--quiet", "--template=", "--initial-branch=main", "--object-format=sha1")
    run_git(["init", *options, str(folder)])
    # One process for all of the commits.
    run_git(["fast-import", "--quiet", "--force"], cwd=folder, stdin=b"".join(stream))
    run_git(["config", "core.autocrlf", "false"], cwd=folder)
    run_git(["reset", "--quiet", "--hard"], cwd=folder)


def record_files(folder: Path, texts: dict[str, str], message: str) -> None:
    for path, text in texts.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    run_git(["add", "--all", "--force"], cwd=folder)
    run_git(["commit", "--quiet", "--no-gpg-sign", "--message", message], cwd=folder, env=_AUTHOR)


def _opening(branch: str, message: str, at: datetime) -> bytes:
    committer = f"{_NAME} <{_EMAIL}> {int(at.timestamp())} +0000"
    return f"commit refs/heads/{branch}\ncommitter {committer}\n".encode() + _data(f"{message}\n")


def _changed(texts: dict[str, str], commit: Commit) -> list[bytes]:
    """Applies the commit to `texts` too."""
    before = dict(texts)
    # Made up here, so that byleave's own source holds nothing that looks like a secret.
    password = digest("sample")[:20]
    texts |= {path: text.replace("{{password}}", password) for path, text in commit.files.items()}
    texts |= dict.fromkeys(commit.binaries, "\0" * 64)
    for path, old, new in commit.edits:
        assert old in texts[path], f"{path} has no {old!r}"
        texts[path] = texts[path].replace(old, new)
    changed = (path for path in texts if texts[path] != before.get(path))
    return [f"M 100644 inline {path}\n".encode() + _data(texts[path]) for path in changed]


def _data(text: str) -> bytes:
    raw = text.encode()
    return b"data %d\n%s\n" % (len(raw), raw)
