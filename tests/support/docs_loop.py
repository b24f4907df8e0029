"""A repository whose pull request makes its docs stale, and ways to drive the loop on it."""

from tests.support.cli import byleave
from tests.support.forges import Pull

CODE = '''def {send}(message, retries=3, *, urgent=False):
    """Delivers one message to the queue."""
    for attempt in range(retries):
        print(message, attempt, urgent)


def {stop}(grace):
    """Waits for the queue to drain, and shuts it."""
    return max(grace, 0) + 1
'''
README = """# Parcel

Parcel delivers messages.

## Sending

Call `parcel.send_message("hi")` to deliver a message.

It retries three times.
It never blocks.
It logs each attempt.

## Stopping

Call `parcel.stop_queue(5)` when you are done.
"""
LINE = 7
"""Of the README, which names the renamed function."""


def code(send="send_message", stop="stop_queue"):
    return {"parcel/__init__.py": CODE.format(send=send, stop=stop)}


BEFORE = {
    "pyproject.toml": '[project]\nname = "parcel"\nversion = "1.0"\n',
    "README.md": README,
    **code(),
}
RENAMED = code("post_message")


def watch(source, *flags, code=0):
    result = byleave("docs", "watch", source.hosted.url, "--once", *flags, "--format", "json")
    assert result.code == code, result.out + result.err
    return result.json["events"]


def pending():
    listed = byleave("inbox", "list", "--format", "json").json["proposals"]
    return [one for one in listed if one["state"] == "pending"]


def approve(kind):
    (proposal,) = pending()
    assert proposal["kind"] == kind
    result = byleave("inbox", "approve", proposal["id"], "--format", "json")
    assert result.json["state"] == "published", result.out
    return result.json


def stats():
    return byleave("docs", "stats", "--format", "json").json


class DocsPull(Pull):
    def __init__(self, source, url):
        number = int(url.rpartition("/")[2])
        super().__init__(source.hosted, number, f"byleave/docs-{source.number}", source.branch, "")
        self.sync()

    @classmethod
    def opened_for(cls, source):
        result = byleave("docs", "draft", source.url, "--post", "--yes", "--format", "json")
        assert result.code == 0, result.out + result.err
        return cls(source, result.json["posting"]["proposal"]["receipts"][-1]["url"])

    @property
    def shown(self):
        return self.forge.api("GET", self.path)

    def sync(self):
        """Brings the branch into the test's own clone."""
        host = self.forge.backstage_url.replace("://", f"://x:{self.forge.token}@")
        url = f"{host}/{self.forge.maintainer}/{self.hosted.name}.git"
        self.repo.git("fetch", "--quiet", "--update-head-ok", url, "+refs/heads/*:refs/heads/*")
        self.repo.git("reset", "--quiet", "--hard")
        return self._moved(self.repo.git("rev-parse", self.branch))

    def text(self, path="README.md"):
        return self.repo.git("show", f"{self.sync()}:{path}")

    def changed_paths(self, base):
        return self.repo.git("diff", "--name-only", f"{base}...{self.sync()}").split()

    def answers(self):
        said = (*self.comments(), *self.line_comments())
        return [one for one in said if "<!-- byleave:reply:" in one.body.split("\n")[-1][:20]]

    def reactions(self, comment):
        found = self.forge.api("GET", f"{self.hosted.path}/issues/comments/{comment}/reactions")
        return [one["content"] for one in found or ()]
