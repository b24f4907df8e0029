"""Opening, reading, closing and merging pull requests."""

from dataclasses import dataclass, field

from tests.support.fake_github import shapes
from tests.support.fake_github.routing import found, invalid, route
from tests.support.forge_proxy import Reply


@dataclass
class Pull:
    id: int
    number: int
    author: str
    title: str
    body: str | None
    created_at: str
    base_branch: str
    head_branch: str
    base: str = ""
    head: str = ""
    state: str = "open"
    merged_at: str | None = None
    closed_at: str | None = None
    draft: bool = False
    fork: str | None = None
    """The owner of the fork that it comes from."""
    labels: list = field(default_factory=list)
    reviews: list = field(default_factory=list)
    line_comments: list = field(default_factory=list)


@route("POST", "REPO/pulls")
def create_pull(call):
    asked, repo = call.request.json, call.repo
    owner, _, branch = asked["head"].rpartition(":")
    if not (repo.tip(branch) and repo.tip(asked["base"])):
        raise invalid("No such branch")
    others = ((p.state, p.head_branch, p.base_branch) for p in repo.pulls.values())
    if ("open", branch, asked["base"]) in others:
        raise invalid("A pull request already exists")
    pull = Pull(
        id=next(call.hub.ids),
        number=len(repo.pulls) + 1,
        author=call.actor.login,
        title=asked["title"],
        body=asked.get("body") or None,
        created_at=call.hub.now(),
        base_branch=asked["base"],
        head_branch=branch,
        fork=owner or None,
        draft=asked.get("draft", False),
    )
    repo.pulls[pull.number] = pull
    repo.follow_branches()
    return Reply.of(201, shapes.pull(call, pull))


@route("GET", "REPO/pulls")
def list_pulls(call):
    state = call.query.get("state", "open")
    pulls = [pull for pull in call.repo.pulls.values() if state in ("all", pull.state)]
    if head := call.query.get("head"):
        pulls = [pull for pull in pulls if pull.head_branch == head.partition(":")[2]]
    return call.page(pulls if call.query.get("direction") == "asc" else pulls[::-1], shapes.pull)


@route("GET", "REPO/pulls/{number}")
def get_pull(call, number):
    return Reply.of(200, shapes.pull(call, found(call.repo.pulls.get(number))))


@route("PATCH", "REPO/pulls/{number}")
def update_pull(call, number):
    pull = found(call.repo.pulls.get(number))
    for name in ("state", "title", "body"):
        setattr(pull, name, call.request.json.get(name, getattr(pull, name)))
    pull.closed_at = (pull.closed_at or call.hub.now()) if pull.state == "closed" else None
    if base := call.request.json.get("base"):
        if pull.state != "open" or not call.repo.tip(base):
            raise invalid("Cannot change the base branch")
        pull.base_branch, pull.base = base, call.repo.tip(base)
    return Reply.of(200, shapes.pull(call, pull))


@route("PUT", "REPO/pulls/{number}/merge")
def merge_pull(call, number):
    pull, git = found(call.repo.pulls.get(number)), call.repo.store.git
    pull.base = call.repo.tip(pull.base_branch)
    tree = git("merge-tree", "--write-tree", pull.base, pull.head)
    second = [] if call.request.json.get("merge_method") == "squash" else ["-p", pull.head]
    commit = git("commit-tree", tree, "-p", pull.base, *second, "-m", f"Merge #{number}")
    git("update-ref", f"refs/heads/{pull.base_branch}", commit)
    pull.state, pull.merged_at = "closed", call.hub.now()
    pull.closed_at = pull.merged_at
    call.repo.follow_branches()
    return Reply.of(200, {"sha": commit, "merged": True, "message": "Merged"})
