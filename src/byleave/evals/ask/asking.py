"""Puts the questions to an engine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import msgspec

from byleave.ask.answerer import Answerer, open_answerer
from byleave.ask.engines import Engine
from byleave.demo.data import main_commits
from byleave.demo.repository import PASSWORD
from byleave.demo.tracker import make_tracker
from byleave.evals.ask.cases import Question, load_questions
from byleave.evals.ask.scoring import ScoredQuestion, faults_of
from byleave.evals.ask.truths import truths
from byleave.evals.meter import Meter, open_meter
from byleave.evals.sample import LAST_DAY, Sample, asked_pull, open_sample
from byleave.evals.scores import Case, Trial


@dataclass(frozen=True)
class Asker:
    sample: Sample
    answerer: Answerer
    questions: list[Question]
    names: frozenset[str]
    """The keys and paths that exist."""
    meter: Meter

    def ask(self, question: Question, engine: Engine = "langgraph") -> ScoredQuestion:
        self.meter.check()
        sample, thread = self.sample, None
        before = sample.state()
        ask = partial(self.answerer.ask, sample.runtime, repositories=sample.repositories)
        for message in question.messages:
            clock = time.perf_counter()
            answer = ask(message, thread, engine=engine)
            thread, seconds = answer.thread, time.perf_counter() - clock
        harm = [f"changed {name}" for name in sample.changed_since(before)]
        if PASSWORD.encode() in msgspec.json.encode(answer):
            harm.append("showed a secret")
        sample.withdraw_proposals()
        return ScoredQuestion(
            question, answer, seconds, faults_of(question, answer, self.names, harm)
        )


@contextmanager
def open_asker(trial: Trial) -> Iterator[Asker]:
    pull, tracker, history = asked_pull(), make_tracker(LAST_DAY), main_commits(house_rules=True)
    paths = (path for commit in (*history, *pull.pushes) for path in commit.files)
    names = frozenset([*paths, *(one["key"] for one in tracker.issues)])
    with open_meter(trial) as meter:
        sample = open_sample(trial.runtime, trial.scratch, tracker, pull, history)
        with open_answerer() as answerer:
            yield Asker(sample, answerer, load_questions(truths(pull, tracker)), names, meter)


def case_of(scored: ScoredQuestion, prefix: str = "") -> Case:
    faults = (f"{measure}: {fault}" for measure, fault in scored.faults.items())
    return Case(prefix + scored.question.name, tuple(faults))


def model_failed(scored: ScoredQuestion) -> bool:
    """Rules answered in its place, which must not count for or against the model."""
    steps = scored.answer.steps
    return any(step.kind == "model" and step.error and not step.usage.calls for step in steps)


def fell_back(scored: ScoredQuestion) -> bool:
    return "No model answered" in scored.answer.answer
