"""A small tracker and repository to ask about, and a model that plays its parts in turn."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from byleave.ask.answerer import Repositories, open_answerer
from byleave.core.settings import load_settings
from tests.support.model_server import Answer, ScriptedModel
from tests.support.trackers import bugs

FILES = {"configs/old.yaml": "retries: 3\n", "src/app.py": "def login(user):\n    return user\n"}


class Chat:
    """One thread. Settings are read for each message, so a test may change them."""

    def __init__(self, answerer, runtime, repo):
        self.answerer, self.runtime, self.repo, self.thread = answerer, runtime, repo, None
        self.served = Repositories({str(repo.path): repo.path})

    def __call__(self, question, listener=None, **scope):
        runtime = replace(
            self.runtime,
            settings=load_settings(os.environ),
            scope=replace(self.runtime.scope, **scope),
        )
        answer = self.answerer.ask(runtime, question, self.thread, self.served, listener)
        self.thread = answer.thread
        return answer


@pytest.fixture
def tracker(home):
    bugs("import", Path(__file__).with_suffix(".csv"))


@pytest.fixture
def chat(runtime, repo, tracker):
    repo.commit(FILES)
    with open_answerer() as answerer:
        yield Chat(answerer, runtime, repo)


@pytest.fixture
def play(monkeypatch):
    """`play(*answers)` makes them the model's next ones. A function is given the request."""
    queue = []

    def script(seen):
        answer = queue.pop(0)
        return answer(seen) if callable(answer) else answer

    with ScriptedModel(script) as server:

        def enqueue(*answers):
            for name, value in server.env().items():
                monkeypatch.setenv(name, value)
            queue.extend(answers)
            return server

        yield enqueue
    assert not queue


def to(*agents, **fields):
    return Answer({"delegations": [{"agent": agent, "task": "it", **fields} for agent in agents]})


def calls(name, **arguments):
    return Answer(tool_calls=[(name, arguments)])


def says(answer, **fields):
    return Answer({"answer": answer, **fields})
