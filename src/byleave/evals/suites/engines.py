"""The two engines side by side, with the configured model, on the questions that only read."""

from statistics import fmean

from byleave.core.errors import InputError
from byleave.core.usage import Usage
from byleave.evals.ask.marking import Marked
from byleave.evals.ask.sitting import case_of, fell_back, model_failed, open_sitting
from byleave.evals.suite import Figure, Outcome, Trial, share
from byleave.jobs.ask.engines import Engine, require_engine

_ENGINES: tuple[Engine, ...] = ("langgraph", "autogen")


def run(trial: Trial) -> Outcome:
    model = trial.runtime.settings.model.name
    try:
        require_engine("autogen", trial.runtime.settings)
    except InputError as error:
        return Outcome((), (), (f"Nothing was compared. {error}",))
    marked: dict[str, list[Marked]] = {engine: [] for engine in _ENGINES}
    with open_sitting(trial) as sitting:
        reading = [
            one
            for one in sitting.questions
            if one.expected.status not in ("awaiting_approval", "needs_input")
        ]
        for at, question in enumerate(trial.some(reading)):
            trial.progress(question.name)
            # Whichever goes second finds the server's cache warm, so they take turns.
            for engine in _ENGINES[:: -1 if at % 2 else 1]:
                marked[engine].append(sitting.put(question, engine))
    return Outcome(
        tuple(figure for engine in _ENGINES for figure in _figures(engine, marked[engine])),
        tuple(case_of(one, f"{engine}: ") for engine in _ENGINES for one in marked[engine]),
        (f"Both engines used the model {model}. Tokens, cost and seconds are for a question.",),
        not any(model_failed(one) for each in marked.values() for one in each),
    )


def _figures(engine: str, marked: list[Marked]) -> list[Figure]:
    usage, count = sum((one.answer.usage for one in marked), Usage()), len(marked)
    routed = (one for one in marked if one.question.expected.agents)
    return [
        share(f"{engine}: right", (one.right and not fell_back(one) for one in marked)),
        share(f"{engine}: routing", (not ("routing" in o.faults or fell_back(o)) for o in routed)),
        Figure(f"{engine}: tokens", (usage.input_tokens + usage.output_tokens) / count, count),
        Figure(f"{engine}: cost", None if usage.cost is None else usage.cost / count, count),
        Figure(f"{engine}: seconds", fmean(one.seconds for one in marked), count),
    ]
