from byleave.cli import change, drafting
from byleave.cli.command import Invocation, command
from byleave.cli.output import say


@command()
def draft(
    invocation: Invocation,
    named: change.Named,
    post: drafting.Post = False,
    yes: drafting.Yes = False,
    outbox: drafting.Outbox = None,
    config: change.Config = None,
) -> int:
    """Draft the smallest edits that make the docs true for a change, and print them as a patch.

    It takes a change as `byleave review` does. Without a model it makes only certain edits.
    """
    from byleave.docs.run import draft_local, draft_pull

    how = change.read_config(config), drafting.delivery_of(post, yes, outbox), say
    if named.url:
        drafted = draft_pull(invocation.runtime, named.url, *how)
    else:
        drafted = draft_local(invocation.runtime, named.request(), *how)
    return drafting.conclude(invocation, drafted)
