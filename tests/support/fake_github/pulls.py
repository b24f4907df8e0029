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
    reviews: list = field(default_factory=list)
    line_comments: list = field(default_factory=list)


@route("POST", "REPO/pulls")
def create_pull(call):
    asked, repo = call.request.json, call.repo
    if not (repo.tip(asked["head"]) and repo.tip(asked["base"])):
        raise invalid("No such branch")
    pull = Pull(
        id=next(call.hub.ids),
        number=len(repo.pulls) + 1,
        author=call.actor.login,
        title=asked["title"],
        body=asked.get("body") or None,
        created_at=call.hub.now(),
        base_branch=asked["base"],
        head_branch=asked["head"],
    )
    repo.pulls[pull.number] = pull
    repo.follow_branches()
    return Reply.of(201, shapes.pull(call, pull))


@route("GET", "REPO/pulls")
def list_pulls(call):
    state = call.query.get("state", "open")
    pulls = [pull for pull in call.repo.pulls.values() if state in ("all", pull.state)]
    return call.page(pulls if call.query.get("direction") == "asc" else pulls[::-1], shapes.pull)


@route("GET", "REPO/pulls/{number}")
def get_pull(call, number):
    return Reply.of(200, shapes.pull(call, found(call.repo.pulls.get(number))))


@route("PATCH", "REPO/pulls/{number}")
def update_pull(call, number):
    pull = found(call.repo.pulls.get(number))
    for name in ("state", "title", "body"):
        setattr(pull, name, call.request.json.get(name, getattr(pull, name)))
    return Reply.of(200, shapes.pull(call, pull))


@route("PUT", "REPO/pulls/{number}/merge")
def merge_pull(call, number):
    pull, git = found(call.repo.pulls.get(number)), call.repo.store.git
    pull.base = call.repo.tip(pull.base_branch)
    tree = git("merge-tree", "--write-tree", pull.base, pull.head)
    commit = git("commit-tree", tree, "-p", pull.base, "-p", pull.head, "-m", f"Merge #{number}")
    git("update-ref", f"refs/heads/{pull.base_branch}", commit)
    pull.state, pull.merged_at = "closed", call.hub.now()
    return Reply.of(200, {"sha": commit, "merged": True, "message": "Merged"})
