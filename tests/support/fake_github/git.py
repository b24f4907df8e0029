"""Git's smart HTTP protocol, served by git itself."""

import os
import re
import subprocess

from tests.support.fake_github.routing import found
from tests.support.forge_proxy import Reply
from tests.support.repos import GIT_ENV


def serve_git(hub, request, actor):
    name, rest = found(re.fullmatch(r"/([^/]+/[^/]+?)(?:\.git)?(/.*)", request.path)).groups()
    repo = hub.repos.get(name.lower())
    pushing = "git-receive-pack" in request.target
    if actor is None and (pushing or repo is None or repo.private):
        return Reply(401, headers={"www-authenticate": 'Basic realm="GitHub"'})
    hub.visible(repo, actor)
    if pushing and not actor.writes:
        return Reply(403)
    environment = {
        **GIT_ENV,
        "PATH": os.environ["PATH"],
        "GIT_PROJECT_ROOT": str(repo.store.path),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("git-protocol", ""),
        "PATH_INFO": rest,
        "QUERY_STRING": request.target.partition("?")[2],
        "REQUEST_METHOD": request.method,
        "REMOTE_USER": actor.login if actor else "",
        "CONTENT_TYPE": request.headers.get("content-type", ""),
        "CONTENT_LENGTH": str(len(request.body)),
        "HTTP_CONTENT_ENCODING": request.headers.get("content-encoding", ""),
    }
    output = subprocess.run(
        ["git", "http-backend"], input=request.body, env=environment, capture_output=True
    ).stdout
    head, _, body = output.partition(b"\r\n\r\n")
    fields = (line.split(": ", 1) for line in head.decode().splitlines())
    headers = {name.lower(): value for name, value in fields}
    if pushing and request.method == "POST":
        repo.follow_branches()
    return Reply(int(headers.pop("status", "200")[:3]), body, headers)
