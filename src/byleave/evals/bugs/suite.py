"""Duplicates and component risk, on the trackers that the operator has loaded."""

from statistics import fmean

from byleave.bugs.answers.cache import trackers_of
from byleave.bugs.answers.risk import component_risks
from byleave.bugs.answers.selection import select
from byleave.bugs.answers.similar import similar_to_bug
from byleave.bugs.filters import Filter
from byleave.core.bug import Tracker
from byleave.core.progress import counted
from byleave.evals.bugs.backtest import HORIZON_DAYS, backtest, quarter_ends
from byleave.evals.bugs.duplicates import linked_duplicates
from byleave.evals.scores import Case, Figure, Scores, Trial, share
from byleave.runs.runtime import Runtime

_TOP = 10
_RECALL, _LEAD = 0.66, 0.05
# With fewer cases than these, chance alone would miss a bound.
_FEWEST_DUPLICATES, _FEWEST_QUARTERS = 300, 20


def run(trial: Trial) -> Scores:
    operator = trial.operator or trial.runtime
    trackers = trackers_of(operator)
    parts = [score(trial, operator, one) for one in trackers for score in (_duplicates, _risk)]
    if not trackers:
        return Scores((), (), ("Nothing was scored; load a tracker with `byleave bugs import`.",))
    return Scores(
        tuple(figure for part in parts for figure in part.figures),
        tuple(case for part in parts for case in part.cases),
        tuple(note for part in parts for note in part.notes),
    )


def _duplicates(trial: Trial, operator: Runtime, tracker: Tracker) -> Scores:
    (sheet,) = select(operator, Filter(project=tracker.name)).sheets
    originals = linked_duplicates(operator, sheet)
    keys = trial.some(list(originals))
    trial.progress(f"{tracker.name}: ranking {len(keys):,} linked duplicates")
    cases = []
    for key in counted("Ranking", keys):
        named = key if ":" in key else f"{tracker.name}:{key}"
        found = similar_to_bug(operator, named, Filter(), earlier=True, limit=_TOP).results
        missed = originals[key].isdisjoint(match.key for match in found)
        fault = f"{min(originals[key])} is not in the first ten."
        cases.append(Case(key, (fault,) if missed else ()))
    bound = _RECALL if len(keys) >= _FEWEST_DUPLICATES else None
    name = f"{tracker.name}: duplicate's original in ten"
    notes = () if originals else (f"{tracker.name} links no duplicates.",)
    return Scores((share(name, (not case.faults for case in cases), bound),), tuple(cases), notes)


def _risk(trial: Trial, operator: Runtime, tracker: Tracker) -> Scores:
    name, only = tracker.name, Filter(project=tracker.name)
    today = select(operator, only)
    days = trial.some(list(quarter_ends(today)))
    trial.progress(f"{name}: backtesting component risk on {len(days)} dates")
    quarters = [quarter for day in days if (quarter := backtest(operator, today, name, day))]
    count = len(quarters)
    risk = fmean(one.risk for one in quarters) if quarters else None
    plain = fmean(one.open_count for one in quarters) if quarters else None
    lead = None if risk is None or plain is None else risk - plain
    scores = [
        one.score for one in component_risks(operator, only, limit=_TOP).components if one.score
    ]
    ties = sum(scores.count(score) > 1 for score in scores) if scores else None
    enough = count >= _FEWEST_QUARTERS
    figures = (
        Figure(f"{name}: Spearman of component risk", risk, count),
        Figure(f"{name}: Spearman of the open count", plain, count),
        Figure(f"{name}: lead of risk over the count", lead, count, _LEAD if enough else None),
        Figure(
            f"{name}: ties in the ten riskiest", ties, len(scores), at_most=0 if enough else None
        ),
    )
    notes = []
    if not quarters:
        notes.append(f"{name} has too few components with serious bugs in {HORIZON_DAYS} days.")
    elif "history" not in tracker.fields:
        notes.append(f"{name} has no history, so past priorities and components are today's.")
    cases = (Case(f"{name} {q.day}: risk {q.risk:.3f}, count {q.open_count:.3f}") for q in quarters)
    return Scores(figures, tuple(cases), tuple(notes))
