from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byleave.cli import change, drafting
from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json
from byleave.cli.reviewing import FailOn, FormatOption, ReviewFormat, exit_code, printer
from byleave.core.errors import InputError
from byleave.core.finding import Severity

if TYPE_CHECKING:
    from byleave.review.claims import Answer
    from byleave.review.outcome import Outcome
    from byleave.review.run import ReviewOptions

_MAX_FINDINGS_BYTES = 5_000_000


@command()
def review(
    invocation: Invocation,
    named: change.Named,
    every: Annotated[
        bool,
        typer.Option(
            "--open", help="Review all open pull requests of URL or --repo into the inbox."
        ),
    ] = False,
    post: Annotated[
        bool, typer.Option("--post", help="Propose the review. It is posted once it is approved.")
    ] = False,
    yes: drafting.Yes = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the requests that posting would make.")
    ] = False,
    outbox: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Propose to post to this file instead.")
    ] = None,
    depth: Annotated[
        Literal["standard", "thorough"] | None,
        typer.Option(
            help="thorough takes several passes and verifies them. Default: by .byleave.toml."
        ),
    ] = None,
    prepare: Annotated[
        bool, typer.Option("--prepare", help="Print what your own coding agent needs to review it.")
    ] = False,
    findings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check and add that agent's answer.")
    ] = None,
    config: change.Config = None,
    sarif: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Add another linter's results.")
    ] = None,
    fail_on: FailOn = None,
    secrets: Annotated[
        bool, typer.Option("--fail-on-secrets", help="Exit with 1 on any secret finding.")
    ] = False,
    output: FormatOption = "text",
) -> int:
    """Review a pull request or a local change.

    With no CHANGE or option, that is the current branch with its uncommitted work, against the
    default branch. If that is empty, it is the last commit.
    """
    from byleave.review.run import ReviewOptions, review

    url = named.name if every else named.url
    if every:
        change.refuse_with(
            "--open",
            named.local_flags | {"--outbox": outbox, "--sarif": sarif, "--findings": findings},
        )
    if prepare:
        others = {"--open": every, "--post": post, "--dry-run": dry_run, "--outbox": outbox}
        change.refuse_with("--prepare", others | {"--findings": findings, "--fail-on": fail_on})
    if outbox and outbox.exists() and not outbox.is_file():
        raise InputError("The outbox is not a plain file; give --outbox a file's name.")
    if (post or dry_run) and not (url or every or outbox):
        raise InputError(
            "A local change has no pull request to post on; give its URL, or --outbox FILE."
        )
    delivery = drafting.delivery_of(post or every, yes, outbox, dry_run)
    options = ReviewOptions(
        change.read_config(config),
        tuple(sarif or ()),
        delivery=delivery,
        depth=depth,
        answer=_answer(findings),
    )
    if prepare:
        return _prepare(invocation, named, options, output)
    if every:
        return _review_open(invocation, url, named.repo, options, output, fail_on, secrets)
    if url:
        from byleave.review.pulls.review import review_pull

        outcome = review_pull(invocation.runtime, url, options, printer(output))
    else:
        outcome = review(invocation.runtime, named.request(), options, printer(output))
    decided = 0 if output == "json" else _decide(invocation, outcome)
    return max(decided, exit_code(outcome, fail_on, secrets))


def _answer(file: Path | None) -> "Answer | None":
    from byleave.core.file_text import decode
    from byleave.core.files import read_file
    from byleave.review.own_agent import read_answer

    return (
        read_answer(decode(read_file(file, "findings file", _MAX_FINDINGS_BYTES)), str(file))
        if file
        else None
    )


def _prepare(
    invocation: Invocation, named: change.Named, options: "ReviewOptions", output: ReviewFormat
) -> int:
    import json

    from byleave.code.request import resolve_change
    from byleave.core.scratch import scratch_folder
    from byleave.guard.terminal import visible
    from byleave.review.run import prepare_change

    if output not in ("text", "json"):
        raise InputError(f"--prepare has no --format {output}; use text or json.")
    if named.url:
        from byleave.review.pulls.review import prepare_pull

        prepared = prepare_pull(invocation.runtime, named.url, options)
    else:
        with scratch_folder() as folder:
            local = resolve_change(named.request(), Path(folder, "snapshot"))
            prepared = prepare_change(invocation.runtime, local, options)
    if output == "json":
        print_json(prepared)
        return 0
    parts = [f"# Instructions for {prepared.change}", prepared.instructions]
    for number, portion in enumerate(prepared.portions, 1):
        parts += [f"# Portion {number} of {len(prepared.portions)}", portion.prompt]
    parts += [
        "# Your answer",
        "Write one file of this schema for all portions, and give it to --findings.",
    ]
    print(visible("\n\n".join([*parts, json.dumps(prepared.schema)])))
    return 0


def _decide(invocation: Invocation, outcome: "Outcome") -> int:
    from byleave.cli.attendance import is_attended

    pending = outcome.posting and outcome.posting.state == "pending"
    if not (outcome.proposal and pending and is_attended()):
        return 0
    from byleave.cli.walkthrough import tell_outcome, walk_through
    from byleave.inbox.gate import gate_of

    runtime = invocation.runtime
    return tell_outcome(runtime, walk_through(runtime, gate_of(runtime).find(outcome.proposal)))


def _review_open(
    invocation: Invocation,
    url: str | None,
    repo: Path | None,
    options: "ReviewOptions",
    output: ReviewFormat,
    fail_on: Severity | None,
    secrets: bool,
) -> int:
    from byleave.cli.render.open_pulls import closing_line, pull_lines
    from byleave.cli.render.printer import QuietPrinter
    from byleave.forges.address import is_pull_url, parse_remote_url
    from byleave.review.pulls.review import review_open
    from byleave.tools.remotes import remote_of

    if output not in ("text", "json"):
        raise InputError(f"--format {output} holds one review; use text or json with --open.")
    settings = invocation.settings
    remote = parse_remote_url(url, settings) if url else remote_of(repo, settings)
    if url and is_pull_url(url, settings):
        raise InputError("--open takes a repository's URL; leave it out for one pull request.")
    pulls = []
    for pull in review_open(invocation.runtime, remote, options, QuietPrinter()):
        pulls.append(pull)
        if output == "text":
            print("\n".join(pull_lines(pull)), flush=True)
    if output == "json":
        complete = all(pull.went_well for pull in pulls)
        print_json({"repository": remote.url, "complete": complete, "pulls": pulls})
    else:
        print(closing_line(remote.url, pulls))
    codes = (exit_code(one.review, fail_on, secrets) if one.review else 3 for one in pulls)
    return max(codes, default=0)
