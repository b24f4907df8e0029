"""The paths that no proposal may touch, whoever makes it."""

import re

_UNSAFE = re.compile(
    r"^/|[\\:\x00-\x1f\x7f\u200b-\u200f\u202a-\u202e\u206a-\u206f\ufeff]|//|[. /]$|[. ]/"
    # Windows also knows a folder by a short name, such as GIT~1.
    r"|(^|/)(\.git|[^/]*~\d)(/|$)",
    re.IGNORECASE,
)
_CI = re.compile(
    r"(^|/)\.(ci|circleci|buildkite|woodpecker|semaphore|teamcity|tekton|gitlab|husky|githooks"
    r"|azure-pipelines|builds)/"
    r"|(^|/)\.(github|gitea|forgejo)/(workflows/|actions/|scripts/)"
    r"|^(?=.*\.ya?ml$)(.*/)?\.(github|gitea|forgejo)/"
    r"|(^|/)\.?(gitlab-ci|travis|drone|woodpecker|cirrus|appveyor|azure-pipelines[\w.-]*|action"
    r"|bitbucket-pipelines|cloudbuild|buildspec|readthedocs|pre-commit-config)\.ya?ml$"
    r"|(^|/)Jenkinsfile[^/]*$",
    re.IGNORECASE,
)


def forbidden(path: str) -> str | None:
    """Why the path is out of bounds, as the end of a sentence about it."""
    if not path or _UNSAFE.search(path):
        return "is not a plain path inside the repository"
    return "is CI configuration, which byleave never changes" if _CI.search(path) else None
