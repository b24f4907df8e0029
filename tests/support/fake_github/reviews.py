"""Reviews, whose line comments must lie in the hunks of the real diff."""

import re

from tests.support.fake_github import shapes
from tests.support.fake_github.comments import said
from tests.support.fake_github.routing import checked_text, found, invalid, route
from tests.support.forge_proxy import Reply

STATES = {
    "APPROVE": "APPROVED",
    "REQUEST_CHANGES": "CHANGES_REQUESTED",
    "COMMENT": "COMMENTED",
    None: "PENDING",
}
FIELDS = {"path", "body", "line", "side", "start_line", "start_side"}
HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


@route("GET", "REPO/pulls/{number}/reviews")
def list_reviews(call, number):
    login = call.actor and call.actor.login
    reviews = found(call.repo.pulls.get(number)).reviews
    shown = [item for item in reviews if item["state"] != "PENDING" or item["author"] == login]
    return call.page(shown, shapes.review)


@route("GET", "REPO/pulls/{number}/comments")
def list_line_comments(call, number):
    return call.page(found(call.repo.pulls.get(number)).line_comments, shapes.line_comment)


@route("POST", "REPO/pulls/{number}/reviews")
def create_review(call, number):
    pull, asked, login = found(call.repo.pulls.get(number)), call.request.json, call.actor.login
    event, commit = asked.get("event"), asked.get("commit_id", pull.head)
    if event not in STATES:
        raise invalid("Unknown event")
    if event in ("APPROVE", "REQUEST_CHANGES") and login == pull.author:
        raise invalid("Can not approve or request changes on your own pull request")
    if any(item["state"] == "PENDING" and item["author"] == login for item in pull.reviews):
        raise invalid("A user can only have one pending review per pull request")
    if asked.get("body") or event in ("COMMENT", "REQUEST_CHANGES"):
        checked_text(asked.get("body"))
    git = call.repo.store.git
    if commit not in git("rev-list", pull.head, "--not", pull.base).split():
        raise invalid("The commit is not part of the pull request")
    hunks = diff_hunks(git, pull.base, commit)
    for comment in asked.get("comments", []):
        check_anchor(comment, hunks)
    review = said(call, number, asked.get("body", "")) | {"state": STATES[event], "commit": commit}
    pull.reviews.append(review)
    for comment in asked.get("comments", []) if event else []:
        within = {"side": "RIGHT", "review": review["id"], "commit": commit}
        pull.line_comments.append(within | comment | said(call, number, comment["body"]))
    return Reply.of(200, shapes.review(call, review))


def check_anchor(comment, hunks):
    checked_text(comment.get("body"))
    side, line = comment.get("side", "RIGHT"), comment.get("line")
    start = comment.get("start_line", line)
    if set(comment) - FIELDS or {side, comment.get("start_side", side)} - {"LEFT", "RIGHT"}:
        raise invalid("Unknown field or side")
    if "start_line" in comment and not start < line:
        raise invalid("The start line must precede the end line")
    if not any(line in hunk[side] and start in hunk[side] for hunk in hunks(comment.get("path"))):
        raise invalid("Line could not be resolved")


def diff_hunks(git, base, head):
    """A function from a path to the lines that each of its hunks shows, by side."""
    fields = iter(git("diff", "--name-status", "-z", "-M", f"{base}...{head}").split("\0")[:-1])
    names = [[next(fields) for _ in range(2 if status[0] == "R" else 1)] for status in fields]
    paths = {pair[-1]: pair for pair in names}

    def hunks(path):
        if path not in paths:
            return []
        diff = git("--literal-pathspecs", "diff", "-M", f"{base}...{head}", "--", *paths[path])
        return [
            {"LEFT": lines(old, old_count), "RIGHT": lines(new, new_count)}
            for old, old_count, new, new_count in HUNK.findall(diff)
        ]

    return hunks


def lines(start, count):
    return range(int(start), int(start) + int(count or 1))
