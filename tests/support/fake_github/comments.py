"""Comments on the timeline."""

from tests.support.fake_github import shapes
from tests.support.fake_github.routing import checked_text, found, route
from tests.support.forge_proxy import Reply


def said(call, number, body):
    """What every kind of comment records."""
    identity = {"id": next(call.hub.ids), "number": number, "author": call.actor.login}
    return identity | {"body": body, "at": call.hub.now()}


@route("GET", "REPO/issues/{number}/comments")
def list_comments(call, number):
    found(call.repo.pulls.get(number))
    comments = [comment for comment in call.repo.comments.values() if comment["number"] == number]
    return call.page(comments, shapes.comment)


@route("POST", "REPO/issues/{number}/comments")
def create_comment(call, number):
    found(call.repo.pulls.get(number))
    comment = said(call, number, checked_text(call.request.json.get("body")))
    call.repo.comments[comment["id"]] = comment
    return Reply.of(201, shapes.comment(call, comment))


@route("PATCH", "REPO/issues/comments/{comment}")
def edit_comment(call, comment):
    stored = found(call.repo.comments.get(comment))
    stored["body"] = checked_text(call.request.json.get("body"))
    return Reply.of(200, shapes.comment(call, stored))


@route("DELETE", "REPO/issues/comments/{comment}")
def delete_comment(call, comment):
    found(call.repo.comments.pop(comment, None))
    return Reply(204)
