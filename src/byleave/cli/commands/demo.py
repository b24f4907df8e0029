from typing import Annotated

import typer

from byleave.cli.command import Invocation, command, user_name
from byleave.cli.output import print_json
from byleave.core.errors import InputError

SUMMARIES = {
    "review": "A review that finds a secret, an API break, stale docs and an undone fix.",
    "approvals": "Edit, approve and reject what would be posted.",
    "crash": "Kill a review halfway, and resume it.",
    "docs": "Draft the docs for a change, and ask for a revision.",
    "bugs": "Ask about the bugs, and find the file behind one.",
    "injection": "Orders that are planted in a change and in a question.",
    "pitfalls": "A missing file, a vague request and an unapproved delete.",
}
_HELP = f"One of {', '.join(SUMMARIES)}. Default: a short tour."


@command()
def demo(
    invocation: Invocation,
    scene: Annotated[str | None, typer.Argument(metavar="SCENE", help=_HELP)] = None,
) -> None:
    """Run real commands on a sample repository and tracker, offline and with no model."""
    if scene is not None and scene not in SUMMARIES:
        raise InputError(f"There is no scene {scene!r}; choose one of {', '.join(SUMMARIES)}.")
    from byleave.cli.demo.player import Player
    from byleave.cli.demo.scenes import SCENES, tour
    from byleave.demo.stage import set_stage

    play = Player(invocation.as_json)
    play.tell(
        "This is a sample: a made-up repository and bug tracker in a temporary folder. Each "
        "command below really runs on them, with no model and no network."
    )
    with set_stage(user_name()) as stage:
        (SCENES[scene] if scene else tour)(play, stage)
    if invocation.as_json:
        print_json({"scene": scene, "steps": play.steps, "scenes": SUMMARIES})
    elif scene:
        play.tell("\nThe sample is gone now. The same commands work in a repository of your own.")
    else:
        print("\nThe sample is gone now. `byleave demo SCENE` shows more:\n")
        print(*(f"  {name:<10} {summary}" for name, summary in SUMMARIES.items()), sep="\n")
        print("\n`byleave serve --demo` has the same sample in the web app.")
