"""The conversations that the sample's users have had."""

from collections.abc import Mapping

from byleave.ask.answerer import Repositories, open_answerer
from byleave.ask.threads import list_threads
from byleave.core.scope import Role
from byleave.forges.sample.api import SAMPLE_REMOTE
from byleave.runs.runtime import Runtime

# A name in braces stands for the key of that bug of tracker.toml.
_THREADS: dict[Role, list[list[str]]] = {
    "admin": [
        ["Is the backlog growing?"],
        ["Which component is the riskiest?"],
        ["How many bugs are open in Checkout?", "Which is the riskiest?"],
        ["Is {crash_again} a duplicate?", "Set {crash_again} to highest priority"],
    ],
    "engineer": [["Which files should I look at for {crash}?"], ["Is 2.4 safe to ship?"]],
    "viewer": [["How many bugs were fixed last month?"]],
}


def ask_as(people: Mapping[Role, Runtime], keys: dict[str, str]) -> None:
    reach = Repositories(remotes=(SAMPLE_REMOTE,), on_server=True)
    with open_answerer() as answerer:
        for role, threads in _THREADS.items():
            begun = len(list_threads(people[role], len(threads)))
            for questions in threads[begun:]:
                thread = None
                for question in questions:
                    thread = answerer.ask(
                        people[role], question.format(**keys), thread, reach
                    ).thread
