from byleave.cli import change, drafting
from byleave.cli.command import Invocation, command
from byleave.cli.output import say


@command()
def bootstrap(
    invocation: Invocation,
    repo: change.Repo = None,
    post: drafting.Post = False,
    yes: drafting.Yes = False,
    outbox: drafting.Outbox = None,
    config: change.Config = None,
) -> int:
    """Draft a first README, and an API reference or a list of settings, where there is none."""
    from byleave.docs.run import bootstrap

    delivery = drafting.delivery_of(post, yes, outbox)
    drafted = bootstrap(invocation.runtime, repo, change.read_config(config), delivery, say)
    return drafting.conclude(invocation, drafted)
