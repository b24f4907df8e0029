"""The fake's answers, with every field that GitHub's description requires."""

import zlib

from tests.support.fake_github.routing import PREFIX

LONG_AGO = "2025-01-01T00:00:00Z"
DATES = {"created_at": LONG_AGO, "updated_at": LONG_AGO}
USER_LINKS = (
    "avatar html followers following gists starred subscriptions organizations repos events "
    "received_events"
)
REPOSITORY_LINKS = (
    "archive assignees blobs branches collaborators comments commits compare contents contributors "
    "deployments downloads events forks git_commits git_refs git_tags git hooks issue_comment "
    "issue_events issues keys labels languages merges milestones notifications pulls releases ssh "
    "stargazers statuses subscribers subscription svn tags teams trees"
)


def each(names, value):
    return dict.fromkeys(names.split(), value)


def links(url, names):
    return {"url": url} | {f"{name}_url": f"{url}/{name}" for name in names.split()}


def hrefs(url, names):
    return {"_links": each(names, {"href": url})}


def identity(number):
    return {"id": number, "node_id": f"N{number}"}


def api_url(call):
    return f"{call.site}{PREFIX}/repos/{call.repo.full_name}"


def page_url(call, number):
    return f"{call.site}/{call.repo.full_name}/pull/{number}"


def user(call, login):
    number = zlib.crc32(login.encode())
    return {
        **identity(number),
        **links(f"{call.site}{PREFIX}/user/{number}", USER_LINKS),
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else "User",
        "gravatar_id": "",
        "site_admin": False,
    }


def profile(call, login):
    return {
        **user(call, login),
        **DATES,
        **each("name company blog location email hireable bio", None),
        **each("public_repos public_gists followers following", 0),
        "user_view_type": "public",
    }


def installation(call, number, app):
    owner = call.repo.full_name.partition("/")[0]
    return {
        **DATES,
        **links(
            f"{call.site}{PREFIX}/app/installations/{number}", "access_tokens repositories html"
        ),
        **each("single_file_name suspended_by suspended_at", None),
        # The description wants both a user and an enterprise here.
        "account": user(call, owner) | each("name slug", owner) | DATES,
        "id": number,
        "app_id": app["id"],
        "app_slug": app["slug"],
        "target_id": 1,
        "target_type": "User",
        "repository_selection": "all",
        "permissions": {"contents": "read", "pull_requests": "write"},
        "events": [],
    }


def repository(call):
    repo = call.repo
    owner, name = repo.full_name.split("/")
    return {
        **identity(repo.id),
        **DATES,
        **links(api_url(call), REPOSITORY_LINKS),
        **each("description homepage language license mirror_url pushed_at", None),
        **each("fork archived disabled has_downloads has_pages has_projects has_wiki", False),
        **each("forks forks_count open_issues open_issues_count size", 0),
        **each("stargazers_count watchers watchers_count", 0),
        "name": name,
        "full_name": repo.full_name,
        "owner": user(call, owner),
        "private": repo.private,
        "has_issues": True,
        "default_branch": "main",
        "html_url": f"{call.site}/{repo.full_name}",
        "clone_url": f"{call.site}/{repo.full_name}.git",
    }


def reference(call, branch, commit):
    url = f"{api_url(call)}/git/commits/{commit}"
    target = {"type": "commit", "sha": commit, "url": url}
    return {"ref": f"refs/heads/{branch}", "node_id": "N0", "url": url, "object": target}


def pull(call, stored):
    url, repo = f"{api_url(call)}/pulls/{stored.number}", repository(call)

    elsewhere = {"repo": repo | {"full_name": f"{stored.fork}/fork"}} if stored.fork else {}

    def branch(name, commit):
        label = f"{repo['owner']['login']}:{name}"
        return {"label": label, "ref": name, "sha": commit, "repo": repo, "user": repo["owner"]}

    return {
        **identity(stored.id),
        **links(url, "diff patch issue commits review_comments review_comment comments statuses"),
        **hrefs(url, "comments commits statuses html issue review_comments review_comment self"),
        **each("created_at updated_at", stored.created_at),
        **each("milestone assignee merge_commit_sha auto_merge mergeable merged_by", None),
        **each("locked maintainer_can_modify", False),
        **each("comments review_comments commits additions deletions changed_files", 0),
        "html_url": page_url(call, stored.number),
        "number": stored.number,
        "state": stored.state,
        "title": stored.title,
        "body": stored.body,
        "user": user(call, stored.author),
        "author_association": "COLLABORATOR",
        "draft": stored.draft,
        "labels": [label(call, name) for name in stored.labels],
        "closed_at": (stored.closed_at or call.hub.now()) if stored.state == "closed" else None,
        "merged_at": stored.merged_at,
        "merged": bool(stored.merged_at),
        "mergeable_state": "unknown",
        "base": branch(stored.base_branch, stored.base),
        "head": branch(stored.head_branch, stored.head) | elsewhere,
    }


def label(call, name):
    details = {"name": name, "color": "fbca04", "description": None, "default": False}
    return identity(call.repo.labels[name]) | details | {"url": f"{api_url(call)}/labels/{name}"}


def authored(call, stored, anchor):
    return {
        **identity(stored["id"]),
        "user": user(call, stored["author"]),
        "author_association": "COLLABORATOR",
        "body": stored["body"],
        "html_url": f"{page_url(call, stored['number'])}#{anchor}{stored['id']}",
    }


def comment(call, stored):
    return {
        **authored(call, stored, "issuecomment-"),
        **links(f"{api_url(call)}/issues/comments/{stored['id']}", "issue"),
        **each("created_at updated_at", stored["at"]),
    }


def review(call, stored):
    url = f"{api_url(call)}/pulls/{stored['number']}"
    return {
        **authored(call, stored, "pullrequestreview-"),
        **hrefs(url, "html pull_request"),
        **({} if stored["state"] == "PENDING" else {"submitted_at": stored["at"]}),
        "pull_request_url": url,
        "state": stored["state"],
        "commit_id": stored["commit"],
    }


def line_comment(call, stored):
    url = f"{api_url(call)}/pulls/comments/{stored['id']}"
    anchor = ("path", "line", "side", "start_line", "start_side", "in_reply_to_id")
    return {
        **authored(call, stored, "discussion_r"),
        **links(url, "pull_request"),
        **hrefs(url, "self html pull_request"),
        **each("created_at updated_at", stored["at"]),
        **each("commit_id original_commit_id", stored["commit"]),
        **{name: stored[name] for name in anchor if name in stored},
        "pull_request_review_id": stored["review"],
        "diff_hunk": "",
    }
