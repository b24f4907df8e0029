"""A small project whose docs need a draft."""

from byleave.code.edits.content import new_content
from tests.support.cli import byleave

SOURCE = 'def send(text, retries=1):\n    """Sends it."""\n    return text * retries\n'
GUIDE = "# Guide\n\n## Sending\n\nCall `post.send(text)` to send.\n\n## Other\n\nMore words.\n"
PROJECT = {
    "pyproject.toml": '[build-system]\n[project]\nname = "post"\n',
    "post/__init__.py": SOURCE,
    "docs/guide.md": GUIDE,
    "CHANGELOG.md": "# Changelog\n\n## 1.0\n\n- First.\n",
    ".byleave.toml": '[docs]\nchangelog = "always"\n',
}
RENAMED = {"post/__init__.py": SOURCE.replace("def send", "def deliver")}
MENDED = GUIDE.replace("post.send", "post.deliver")


def rename(repo, **files):
    repo.commit(PROJECT | files)
    repo.write(RENAMED)


def draft(repo, *flags):
    return byleave("docs", "draft", "--repo", repo.path, "--format", "json", *flags)


def read(repo, path="docs/guide.md"):
    return (repo.path / path).read_text("utf-8")


def written(workspace, made):
    """Each file as the draft leaves it."""
    return {
        file.path: new_content(file, workspace.after.read(file.path) or b"").decode()
        for file in made.files
    }
