"""What the commands that end in a docs draft share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byleave.cli.command import Invocation
from byleave.cli.output import print_json, say
from byleave.core.errors import InputError
from byleave.core.finding import Severity
from byleave.guard.terminal import printable

if TYPE_CHECKING:
    from byleave.docs.drafting.drafter import Drafted
    from byleave.inbox.delivery import Delivery

Post = Annotated[
    bool, typer.Option("--post", help="Propose the edits. They are made once they are approved.")
]
Yes = Annotated[bool, typer.Option("--yes", help="Approve all that this run proposes.")]
Outbox = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Propose to write the edits to this file.")
]
FailOn = Annotated[
    Severity | None,
    typer.Option(help="Exit with 1 on a stale line (warning), or also on missing docs (note)."),
]

_WELL = ("pending", "published", "rejected", "nothing_new")


def delivery_of(
    post: bool, yes: bool, outbox: Path | None, dry_run: bool = False
) -> "Delivery | None":
    from byleave.inbox.delivery import Delivery

    if post or outbox or dry_run:
        return Delivery("cli", yes, dry_run, str(outbox.absolute()) if outbox else None)
    if yes:
        raise InputError("--yes approves what is proposed; give --post with it.")
    return None


def conclude(invocation: Invocation, drafted: "Drafted") -> int:
    """Prints the draft, lets a person at a terminal decide it, and gives the exit code."""
    from byleave.cli.render.draft import draft_result

    if not invocation.as_json:
        return max(exit_code(drafted), _tell(invocation, drafted))
    print_json(draft_result(drafted))
    return exit_code(drafted)


def exit_code(drafted: "Drafted") -> int:
    posting = drafted.posting
    return 3 if drafted.draft.failures or (posting and posting.state not in _WELL) else 0


def _tell(invocation: Invocation, drafted: "Drafted") -> int:
    """Only the patch goes to standard output, so that it can be piped to `git apply`."""
    from byleave.cli.walkthrough import tell_outcome, walk_through
    from byleave.docs.drafting.draft import notes_on
    from byleave.inbox.gate import gate_of

    draft, posting = drafted.draft, drafted.posting
    for line in (f"Docs for {drafted.change}", *(f"- {why}" for why in draft.reasons[:10])):
        say(line)
    if draft.remark:
        say(f"The model: {draft.remark}")
    # A file's own CRLF is all that may pass as it is.
    pieces = draft.patch.split("\r\n")
    ending = "\n" if sys.stdout.isatty() else "\r\n"
    print(ending.join(map(printable, pieces)), end="", flush=True)
    for line in notes_on(draft):
        say(line)
    if posting and posting.proposal:
        runtime = invocation.runtime
        seen = gate_of(runtime).find(posting.proposal.id)
        return tell_outcome(runtime, walk_through(runtime, seen, each_item=False))
    if not draft.files:
        say("There is no edit to propose.")
    elif posting:
        say(posting.error or "These edits are made or rejected already, so nothing is proposed.")
    else:
        say("Nothing was written; add --post to propose these edits.")
    return 0
