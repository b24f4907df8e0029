from typing import TYPE_CHECKING, Annotated, Any

import typer

from byleave.cli.attendance import is_attended
from byleave.cli.command import Invocation, LimitOption, command
from byleave.cli.output import console, print_json, say
from byleave.core.errors import InputError
from byleave.core.finding import Verdict

if TYPE_CHECKING:
    from byleave.core.proposal import Proposal

Id = Annotated[str, typer.Argument(metavar="ID", help="The proposal's id, or its start.")]
Digest = Annotated[
    str | None, typer.Option(metavar="HEX", help="Go on only if the proposal has this digest.")
]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why; `inbox stats` shows it.")]


def _numbers(summary: str) -> Any:
    return typer.Option(metavar="N", help=f"{summary} May be repeated.")


@command("list")
def list_proposals(
    invocation: Invocation,
    everything: Annotated[bool, typer.Option("--all", help="Also those that have ended.")] = False,
    limit: LimitOption = 100,
) -> None:
    """List the proposals that wait for a decision or a retry."""
    from byleave.core.proposal import OPEN
    from byleave.inbox.actions import list_inbox

    found = list_inbox(invocation.runtime, () if everything else OPEN, limit + 1)
    headers = ("ID", "Kind", "State", "From", "Target", "What")
    rows = ((p.id, p.kind, p.state, p.origin, p.target, p.title) for p in found[:limit])
    empty = "Nothing is waiting. `byleave review PR_URL --post` proposes a review."
    invocation.show_table({"proposals": found[:limit]}, headers, rows, empty)
    if len(found) > limit:
        say(f"There are more than these {limit:,}; raise --limit to see them.")


@command()
def show(invocation: Invocation, proposal: Id) -> None:
    """Show a proposal's items and the exact text that it sends."""
    from byleave.inbox.gate import gate_of

    _print(invocation, gate_of(invocation.runtime).find(proposal), in_full=True)


@command()
def approve(
    invocation: Invocation,
    proposal: Id,
    digest: Digest = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the requests, and decide nothing.")
    ] = False,
) -> int:
    """Approve a proposal and send it. A terminal shows it first, unless --digest is given."""
    from byleave.cli.render.proposal import request_lines
    from byleave.cli.walkthrough import walk_through
    from byleave.inbox import actions
    from byleave.inbox.gate import gate_of

    runtime = invocation.runtime
    seen = gate_of(runtime).find(proposal)
    if dry_run:
        requests = actions.requests_of(runtime, seen)
        planned = {"id": seen.id, "digest": seen.digest, "requests": requests}
        invocation.show(planned, request_lines(requests))
        return 0
    if is_attended() and digest is None and seen.state == "pending":
        return _print(invocation, walk_through(runtime, seen, each_item=False))
    sent = actions.approve(runtime, seen, say, attended=is_attended(), digest=digest)
    return _print(invocation, sent)


@command()
def edit(
    invocation: Invocation,
    proposal: Id,
    text: Annotated[
        list[str] | None, typer.Option(metavar="N=TEXT", help="Reword item N. May be repeated.")
    ] = None,
    drop: Annotated[list[int] | None, _numbers("Drop item N for good.")] = None,
    reason: Reason = "",
    keep: Annotated[list[int] | None, _numbers("Take back the drop of item N.")] = None,
    drop_suggestion: Annotated[list[int] | None, _numbers("Leave out item N's code.")] = None,
    verdict: Annotated[Verdict | None, typer.Option(help="Choose the review's verdict.")] = None,
    revise: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Ask for a revision of a docs draft.")
    ] = None,
    digest: Digest = None,
) -> int:
    """Edit a pending proposal. With no option, a terminal goes through its items."""
    from byleave.cli.walkthrough import walk_through
    from byleave.inbox import decisions
    from byleave.inbox.gate import gate_of
    from byleave.inbox.kind import Edit

    if reason and not drop:
        raise InputError("--reason explains a drop; give --drop N with it.")
    change = Edit(
        dict(map(_numbered, text or ())),
        dict.fromkeys(drop or (), reason),
        tuple(keep or ()),
        tuple(drop_suggestion or ()),
        verdict,
    )
    gate, attended = gate_of(invocation.runtime), is_attended()
    seen = gate.find(proposal)
    if revise is not None:
        from byleave.docs.drafting.revising import revise_proposal

        if change != Edit():
            raise InputError("--revise numbers the items anew; give it with no other edit.")
        edited = revise_proposal(
            invocation.runtime, seen, revise, say, attended=attended, digest=digest
        )
        return _print(invocation, edited, in_full=True)
    if change != Edit():
        edited = decisions.edit(gate, seen, change, attended=attended, digest=digest)
        return _print(invocation, edited, in_full=True)
    decisions.require_decidable(gate, seen, "edit", ("pending",), attended, digest)
    if not attended:
        raise InputError("There is no terminal to edit in; give --text, --drop or --verdict.")
    return _print(invocation, walk_through(invocation.runtime, seen))


@command()
def reject(
    invocation: Invocation,
    proposal: Id,
    reason: Reason = "",
    digest: Digest = None,
) -> int:
    """Reject a proposal. Its findings are not proposed on that pull request again."""
    from byleave.inbox import actions
    from byleave.inbox.gate import gate_of

    seen = gate_of(invocation.runtime).find(proposal)
    done = actions.reject(invocation.runtime, seen, reason, attended=is_attended(), digest=digest)
    return _print(invocation, done)


@command()
def retry(invocation: Invocation, proposal: Id) -> int:
    """Send what is left of an approved proposal. What has arrived is not sent again."""
    from byleave.inbox import actions
    from byleave.inbox.gate import gate_of

    seen = gate_of(invocation.runtime).find(proposal)
    sent = actions.retry(invocation.runtime, seen, say, attended=is_attended())
    return _print(invocation, sent)


def _numbered(option: str) -> tuple[int, str]:
    number, equals, text = option.partition("=")
    if not (equals and number.isdecimal() and len(number) < 10):
        raise InputError("--text needs the item's number; write it as --text '2=New words'.")
    return int(number), text


def _print(invocation: Invocation, proposal: "Proposal", in_full: bool = False) -> int:
    from rich.text import Text

    from byleave.cli.render.proposal import heading, item_lines, outcome, sent_text
    from byleave.cli.walkthrough import exit_code
    from byleave.inbox.actions import describe, queued_try
    from byleave.inbox.kind import BRIEF

    shown = describe(invocation.runtime, proposal)
    if invocation.as_json:
        print_json(shown)
        return exit_code(shown)
    lines = []
    if in_full:
        ordered = sorted(shown.items, key=lambda item: item.fingerprint != BRIEF)
        items = (line for item in ordered for line in item_lines(item))
        lines = [*heading(shown), *items, *sent_text(shown), Text()]
    lines += map(Text, outcome(shown))
    if exit_code(shown) and (due := queued_try(invocation.runtime, shown.id)):
        lines.append(Text(f"A worker tries again at {due.astimezone():%Y-%m-%d %H:%M:%S}."))
    console().print(Text("\n").join(lines), soft_wrap=True)
    return exit_code(shown)
