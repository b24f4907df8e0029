"""Routes, and what their handlers are given."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from tests.support.forge_proxy import Reply, Request

PREFIX = "/api/v3"
MAX_BODY = 65_536
ROUTES = []


class RefusalError(Exception):
    def __init__(self, status, message, errors=None):
        body = {"message": message, "documentation_url": "https://docs.example.com/rest"}
        self.reply = Reply.of(status, body | ({"errors": errors} if errors else {}))


def invalid(reason):
    return RefusalError(422, "Unprocessable Entity", [reason])


def found(thing):
    if thing is None:
        raise RefusalError(404, "Not Found")
    return thing


def route(method, template, prefix=PREFIX):
    """`{name}` matches a number and `{name*}` any text. `REPO` stands for a repository's path."""
    pattern = re.sub(r"\{(\w+)\*\}", r"(?P<\1>.+)", template)
    pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>\\d+)", pattern)
    pattern = pattern.replace("REPO", r"/(?:repos/(?P<repo>[^/]+/[^/]+)|repositories/(?P<id>\d+))")

    def register(handler):
        ROUTES.append((method, re.compile(prefix + pattern), handler))
        return handler

    return register


@dataclass
class Call:
    hub: object
    request: Request
    actor: object
    repo: object = None

    @property
    def site(self):
        return f"http://{self.request.headers['host']}"

    @property
    def query(self):
        return dict(parse_qsl(self.request.target.partition("?")[2]))

    def page(self, items, show):
        size = min(int(self.query.get("per_page", 30)), self.hub.page_size)
        page = int(self.query.get("page", 1))
        headers = {}
        if page * size < len(items):
            query = urlencode(self.query | {"page": page + 1})
            headers["link"] = f'<{self.site}{self.request.path}?{query}>; rel="next"'
        shown = [show(self, item) for item in items[(page - 1) * size : page * size]]
        return Reply.of(200, shown, headers)


def checked_text(body):
    if not isinstance(body, str) or not body.strip():
        raise invalid("The body is missing")
    if len(body) > MAX_BODY:
        raise invalid(f"The body is too long (at most {MAX_BODY} characters)")
    return body
