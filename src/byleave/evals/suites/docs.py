"""Whether byleave knows when a change needs docs, where, and what to write."""

from byleave.evals.docs.gold import run_gold
from byleave.evals.docs.replay import replay
from byleave.evals.suite import Scores, Trial

OPTIONS = ("repo",)


def run(trial: Trial) -> Scores:
    return replay(trial, trial.repo) if trial.repo else run_gold(trial)
