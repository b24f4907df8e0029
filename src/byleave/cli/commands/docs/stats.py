from pathlib import Path
from typing import Annotated

import typer

from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, print_table

_WAITS_FOR = {
    "approval": "your approval",
    "retry": "a retry",
    "review": "a review",
    "human_edit": "an edit by hand",
    "source": "its source",
}


@command()
def stats(
    invocation: Invocation,
    repo: Annotated[str | None, typer.Option(metavar="URL|DIR", help="Only this one.")] = None,
) -> None:
    """Show how many docs pull requests get merged, after how many revisions, and what waits."""
    from byleave.docs.loop.stats import docs_stats
    from byleave.forges.address import is_url, parse_remote_url
    from byleave.tools.remotes import remote_of

    key, settings = None, invocation.settings
    if repo:
        remote = (
            parse_remote_url(repo, settings) if is_url(repo) else remote_of(Path(repo), settings)
        )
        key = remote.key
    found = docs_stats(invocation.runtime, key)
    if invocation.as_json:
        print_json(found)
        return
    if not (found.opened or found.declined or found.waiting):
        print("No docs pull requests yet. `byleave docs watch` proposes them.")
        return
    print(
        f"Docs pull requests: {found.opened:,} opened, {found.merged:,} merged, "
        f"{found.closed:,} closed; {found.declined:,} rejected in the inbox."
    )
    if found.merge_rate is not None:
        print(f"Merge rate: {found.merge_rate:.0%} of those that have ended.")
    if found.revisions_before_merge is not None:
        print(f"Revisions before merge: {found.revisions_before_merge:g} on average.")
    if found.waiting:
        rows = [
            (
                one.source,
                one.pull,
                _WAITS_FOR[one.on],
                one.proposal,
                f"{one.since.astimezone():%Y-%m-%d %H:%M}",
                one.revisions,
            )
            for one in found.waiting
        ]
        print()
        print_table(("Source", "Docs", "Waits for", "Proposal", "Since", "Revisions"), rows)
