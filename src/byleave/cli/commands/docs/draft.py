from byleave.cli import change, drafting
from byleave.cli.command import Format, FormatOption, Invocation, command
from byleave.cli.commands.docs import app


@command(app)
def draft(
    invocation: Invocation,
    url: change.Url = None,
    repo: change.Repo = None,
    base: change.Base = None,
    head: change.Head = None,
    staged: change.Staged = False,
    patch: change.Patch = None,
    post: drafting.Post = False,
    yes: drafting.Yes = False,
    outbox: drafting.Outbox = None,
    config: change.Config = None,
    output: FormatOption = Format.text,
) -> int:
    """Draft the smallest edits that make the docs true for a change, and print them as a patch.

    It takes a change as `byleave review` does. Without a model it writes no prose of its own.
    """
    from byleave.cli.output import say
    from byleave.jobs.drafting.runs import draft_local, draft_pull

    how = change.read_config(config), drafting.delivery_of(post, yes, outbox), say
    if url:
        change.require_url(url)
        local = {"--repo": repo, "--base": base, "--head": head, "--staged": staged}
        change.refuse_with("a URL", local | {"--patch": patch})
        drafted = draft_pull(invocation.runtime, url, *how)
    else:
        request = change.change_request(repo, base, head, staged, patch)
        drafted = draft_local(invocation.runtime, request, *how)
    return drafting.conclude(invocation, drafted, output is Format.json)
