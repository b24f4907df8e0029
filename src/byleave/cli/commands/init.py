from typing import TYPE_CHECKING

import typer

from byleave.cli import change
from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.cli.status import no_status
from byleave.guard.terminal import one_line

if TYPE_CHECKING:
    from byleave.admin.detection import Detected


@command()
def init(invocation: Invocation, repo: change.Repo = None) -> None:
    """Write a commented .byleave.toml and config.toml, unless they are there.

    In a terminal it offers the model keys, Ollama models and gh sign-in that it finds.
    """
    from byleave.admin.init import initialise
    from byleave.cli.attendance import is_attended

    attended = is_attended() and not invocation.as_json
    done = initialise(invocation.settings, repo, _choose if attended else None)
    if invocation.as_json:
        print_json(done)
        return
    lines = [
        f"Wrote {file.path}." if file.written else f"Left {file.path} as it is."
        for file in (done.repository_config, done.operator_config)
        if file
    ]
    if done.repository_config is None:
        lines.append("This is not a repository's work tree, so there is no .byleave.toml.")
    if done.chosen:
        lines.append(f"Set {', '.join(done.chosen)}.")
    if done.offers:
        lines += ["", "Found, and not switched on:", *(f"- {offer}" for offer in done.offers)]
    lines += [
        "",
        "Next: `byleave doctor` checks the setup, and `byleave review` reviews your work.",
    ]
    print("\n".join(map(one_line, lines)))


def _choose(found: "Detected") -> dict[str, str]:
    question = f"gh is signed in to {found.gh_host}. Copy its token into config.toml (private)?"
    with no_status():
        choices = _choose_model(found)
        if found.gh_token and typer.confirm(question, err=True):
            choices["github.token"] = found.gh_token
    return choices


def _choose_model(found: "Detected") -> dict[str, str]:
    options = [*(f"ollama:{name}" for name in found.ollama), *found.keys]
    if not options:
        return {}
    say("Which model should read your changes?")
    say("0. None: only the checks")
    for number, option in enumerate(options, 1):
        keyed = f", with {option.upper()}_API_KEY; your code is sent there"
        say(f"{number}. {option}{keyed if option in found.keys else ''}")
    while not 0 <= (number := typer.prompt("Number", 0, type=int, err=True)) <= len(options):
        say(f"Give a number from 0 to {len(options)}.")
    if not number:
        return {}
    option = options[number - 1]
    if option not in found.keys:
        return {"model.name": option}
    while not (name := typer.prompt(f"The name of the {option} model", err=True).strip()):
        pass
    choices = {"model.name": f"{option}:{name.removeprefix(f'{option}:')}"}
    if typer.confirm("Copy the key into config.toml (private) too?", err=True):
        choices[f"model.{option}_key"] = found.keys[option]
    return choices
