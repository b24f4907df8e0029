import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import typer

from byleave.cli import asking
from byleave.cli.attendance import is_attended
from byleave.cli.command import Invocation, command
from byleave.cli.output import print_json, say
from byleave.cli.status import no_status
from byleave.core.errors import ByleaveError
from byleave.guard.terminal import printable

_GOODBYES = ("exit", "quit", "/exit", "/quit")
_RECALLED = 3
_LISTED = 50


@command()
def chat(
    invocation: Invocation,
    repo: asking.RepoOption = None,
    thread: asking.ThreadOption = None,
    listing: Annotated[bool, typer.Option("--list", help="List your threads, and exit.")] = False,
) -> int:
    """Talk about a repository and its bugs. With no terminal, each line of input is a message."""
    as_json, attended = invocation.as_json, is_attended()
    if listing:
        return _list(invocation)
    from byleave.ask.answerer import open_answerer
    from byleave.ask.threads import show_thread

    runtime, served = invocation.runtime, asking.repositories(invocation, repo)
    for said in show_thread(runtime, thread).turns[-_RECALLED:] if thread is not None else ():
        if attended:
            _recall(said.question, said.answer)
    if attended:
        say("Ask anything; `help` gives examples, `/new` starts a new thread and `exit` leaves.")
    answers, code = [], 0
    with open_answerer() as answerer:
        for message in _messages(attended):
            if message == "/new":
                thread = None
                continue
            progress = asking.Progress(attended)
            try:
                answer = answerer.ask(runtime, message, thread, served, progress, attended=attended)
            except ByleaveError as error:
                if error.exit_code > 3 and not attended:
                    raise
                say(str(error))
                thread = progress.thread or thread
                code = max(code, min(error.exit_code, 3))
                continue
            thread = answer.thread
            answers.append(answer)
            code = 3 if answer.status == "incomplete" else code
            if not as_json:
                asking.print_answer(answer, as_json=False)
                print(flush=True)
    if as_json:
        from byleave.cli.render.chat import Chat

        last = answers[-1] if answers else None
        print_json(Chat(**vars(last), turns=answers) if last else {"thread": thread, "turns": []})
    elif thread:
        say(f"`byleave chat --thread {thread}` goes on from here.")
    return 0 if attended else code


def _messages(attended: bool) -> Iterator[str]:
    if attended and sys.stdout.isatty():
        with suppress(ImportError):  # Line editing and history, where the platform has them.
            import readline  # noqa: F401
    while True:
        try:
            with no_status():
                line = _next_line(attended)
        except EOFError:
            return
        except KeyboardInterrupt:
            if not attended:
                raise
            print(file=sys.stderr)
            return
        if line.strip().lower() in _GOODBYES:
            return
        if line.strip():
            yield line.strip()


def _next_line(attended: bool) -> str:
    from byleave.core.file_text import decode

    if attended and sys.stdout.isatty():
        return input("> ")
    print("> " * attended, end="", file=sys.stderr, flush=True)
    if not (data := sys.stdin.buffer.readline()):
        raise EOFError
    return decode(data)


def _recall(question: str, answer: str) -> None:
    print(printable(f"> {question}\n" * bool(question) + f"{answer}\n"), file=sys.stderr)


def _list(invocation: Invocation) -> int:
    from byleave.ask.threads import list_threads

    found = list_threads(invocation.runtime, _LISTED)
    rows = ((one.id, f"{one.updated_at.astimezone():%Y-%m-%d %H:%M}", one.title) for one in found)
    empty = "You have no thread yet. `byleave chat` starts one."
    invocation.show_table({"threads": found}, ("ID", "Last used", "First question"), rows, empty)
    return 0
