"""The GitHub Action. Its inputs arrive as variables, so none passes through a shell."""

import os
import sys
import tempfile
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from http import HTTPStatus
from pathlib import Path
from typing import cast

from byleave.cli.render.annotations import as_annotations, notice
from byleave.cli.render.markdown import as_markdown
from byleave.cli.render.posting import posting_lines
from byleave.cli.render.printer import QuietPrinter
from byleave.cli.reviewing import exit_code
from byleave.code.workspace import Workspace
from byleave.core.errors import ByleaveError, InputError
from byleave.core.finding import RANK, Severity
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.services import GITHUB
from byleave.core.settings import Settings, load_settings
from byleave.guard.secrets import mask
from byleave.inbox.actions import refusal_status
from byleave.inbox.delivery import Delivery, Posting
from byleave.models.names import parse_models
from byleave.review.outcome import Outcome
from byleave.review.pulls.review import review_pull
from byleave.review.run import ReviewOptions
from byleave.runs.runtime import Runtime
from byleave.store.database import Database

_MAX_SUMMARY_BYTES = 1_000_000
_READ_ONLY = (
    "The token cannot write, as on a pull request from a fork, so the review is in the "
    "annotations and the job summary. Elsewhere, grant `pull-requests: write`."
)


class _Annotator(QuietPrinter):
    def finished(self, report: Outcome, workspace: Workspace) -> None:
        print(as_annotations(report, workspace))


def main(environment: Mapping[str, str]) -> int:
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with tempfile.TemporaryDirectory(
            prefix="byleave-", dir=environment.get("RUNNER_TEMP"), ignore_cleanup_errors=True
        ) as home:
            return _run({**environment, "BYLEAVE_HOME": home})
    except ByleaveError as error:
        print(notice("error", mask(str(error))))
        return error.exit_code


def _run(environment: Mapping[str, str]) -> int:
    post = _choice(environment, "post", ["true", "false"]) == "true"
    fail_on = _choice(environment, "fail-on", list(RANK))
    number = environment.get("INPUT_PULL_REQUEST", "").strip()
    if not number.isdecimal():
        raise InputError(
            "There is no pull request to review; run on `pull_request`, or give `pull-request` "
            "its number."
        )
    settings = _settings(environment)
    site = settings.forge(GITHUB.name).url
    url = f"{site}/{environment.get('GITHUB_REPOSITORY', '')}/pull/{number}"
    options = ReviewOptions(delivery=Delivery("event", yes=True) if post else None)
    with closing(Database(settings)) as database:
        runtime = Runtime(settings, Scope(DEFAULT_ORG, "github-actions"), database)
        outcome = review_pull(runtime, url, options, _Annotator())
        status = refusal_status(runtime, outcome.proposal) if outcome.proposal else None
    if path := environment.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8", errors="backslashreplace") as summary:
            summary.write(_job_summary(outcome) + "\n")
    if outcome.posting and not _tell(outcome.posting, status):
        outcome = replace(outcome, posting=None)
    return exit_code(outcome, cast(Severity, fail_on) if fail_on else None)


def _choice(environment: Mapping[str, str], name: str, allowed: list[str]) -> str:
    value = environment.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip().lower()
    if value and value not in allowed:
        raise InputError(f"The input `{name}` is {value!r}; give one of {', '.join(allowed)}.")
    return value


def _settings(environment: Mapping[str, str]) -> Settings:
    model = environment.get("INPUT_MODEL") or environment.get("BYLEAVE_MODEL", "")
    settings = load_settings({**environment, "BYLEAVE_MODEL": model})
    try:
        parse_models(settings.model)
    except InputError:
        if environment.get("SECRET_SOURCE") not in ("None", "Dependabot"):
            raise
        print(notice("notice", "This run gets no key for the model, so only the checks ran."))
        return load_settings({**environment, "BYLEAVE_MODEL": ""})
    return settings


def _tell(posting: Posting, status: int | None) -> bool:
    """False if the job does not depend on how the posting went. There is no inbox to point at."""
    shown = posting.proposal
    reason = posting.error or (shown and shown.reason) or ""
    if status == HTTPStatus.FORBIDDEN and shown and not shown.receipts:
        print(notice("notice", _READ_ONLY))
        return False
    if posting.state == "superseded":
        print(notice("notice", f"The review was not posted. {reason}"))
        return False
    if posting.state in ("published", "nothing_new"):
        print("\n".join(posting_lines(posting)))
    else:
        print(notice("error", f"{reason} Run the job again; nothing is posted twice."))
    return True


def _job_summary(outcome: Outcome) -> str:
    """GitHub drops one that is too large, and cutting rendered text could make it active."""
    text = as_markdown(outcome)
    while len(text.encode("utf-8", "backslashreplace")) > _MAX_SUMMARY_BYTES:
        parts = ("findings", "files", "failures")
        halves = {name: (whole := getattr(outcome, name))[: len(whole) // 2] for name in parts}
        outcome = replace(outcome, **halves)
        text = f"{as_markdown(outcome)}\n\nThis is cut short; the step's log has all of it."
    return text


if __name__ == "__main__":
    sys.exit(main(os.environ))
