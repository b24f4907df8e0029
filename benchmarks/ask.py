"""What a question with no model costs: cold, beside `bugs stats`, and warm, beyond its tools.

python -m benchmarks.ask EXPORT
"""

import argparse
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import interleaved, measure, scratch
from benchmarks.targets import Target, judge, print_table
from byleave.ask.answerer import Answerer, open_answerer
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import load_settings
from byleave.runs.runtime import Runtime
from byleave.store.database import Database

_BYLEAVE = (sys.executable, "-m", "byleave")
_QUESTIONS = (
    "how many open bugs are there?",
    "what are the riskiest bugs?",
    "is the backlog growing?",
    "скільки відкритих багів?",
    "when do we request changes over a secret?",
)


def timed(answerer: Answerer, runtime: Runtime, question: str) -> tuple[float, float, float]:
    """Milliseconds in its tools, beyond them, and of CPU in all, which a busy machine spares."""
    began, cpu = time.perf_counter(), time.process_time()
    answer = answerer.ask(runtime, question)
    whole = time.perf_counter() - began
    if answer.status != "answered":
        sys.exit(f"{question!r} was not answered: {answer.answer}")
    tools = sum(step.seconds for step in answer.steps if step.kind == "tool")
    return 1000 * tools, 1000 * (whole - tools), 1000 * (time.process_time() - cpu)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path, help="A tracker's export")
    parser.add_argument("--repeats", type=int, default=15)
    arguments = parser.parse_args()
    medians = {}
    with scratch() as folder:
        environment = {"BYLEAVE_HOME": str(folder / "home"), "BYLEAVE_POLICY_SEMANTIC": "false"}
        measure([*_BYLEAVE, "bugs", "import", arguments.export.resolve()], environment, folder)
        commands = {"bugs stats": ("bugs", "stats")} | {one: ("ask", one) for one in _QUESTIONS}
        cold = interleaved(
            {
                name: partial(measure, [*_BYLEAVE, *words], environment, folder)
                for name, words in commands.items()
            },
            arguments.repeats,
        )
        settings = load_settings(environment)
        runtime = Runtime(settings, Scope(DEFAULT_ORG, "benchmark"), Database(settings))
        with open_answerer() as answerer:
            for question in _QUESTIONS:
                _, *warm = (
                    timed(answerer, runtime, question) for _ in range(arguments.repeats + 1)
                )
                medians[question] = [median(column) for column in zip(*warm, strict=True)]
        runtime.database.close()
    rows = ((question, *(f"{one:.0f}" for one in pair)) for question, pair in medians.items())
    print_table(("Question", "Tools, ms", "Beyond them, ms", "CPU with tools, ms"), rows)
    print_table(
        ("Command", "Seconds", "CPU seconds"),
        ((name, f"{one.seconds:.2f}", f"{one.cpu_seconds:.2f}") for name, one in cold.items()),
    )
    slowest = max(cold[question].cpu_seconds for question in _QUESTIONS)
    return judge(
        [
            Target("Slowest, cold, to `bugs stats`", slowest / cold["bugs stats"].cpu_seconds, 2),
            Target("Slowest, warm, beyond its tools, ms", max(m[1] for m in medians.values()), 100),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
