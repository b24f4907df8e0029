"""How long `bugs import` takes, beside only decompressing and parsing the same export.

python -m benchmarks.bug_import EXPORT.jsonl.gz
"""

import argparse
import gzip
import json
import sys
from functools import partial
from pathlib import Path

from benchmarks.measure import BenchmarkError, Sample, interleaved, measure, scratch
from benchmarks.targets import Target, judge, print_table

_PARSE = """import gzip, json, sys
for line in gzip.open(sys.argv[1], "rt", encoding="utf-8"):
    json.loads(line)
"""
_TIMES = 10


def enlarge(export: Path, to: Path, times: int) -> int:
    """One project with each issue `times` over, under new keys. Gives the original count."""
    count = 0
    with gzip.open(to, "wt", encoding="utf-8", compresslevel=1) as out:
        for copy in range(times):
            with gzip.open(export, "rt", encoding="utf-8") as lines:
                for issue in map(json.loads, lines):
                    project, _, number = issue["key"].rpartition("-")
                    issue["key"] = f"{project}-{int(number) + copy * 1_000_000}"
                    print(json.dumps(issue), file=out)
                    count += 1
    return count // times


def parse(export: Path) -> Sample:
    with scratch() as folder:
        return measure([sys.executable, "-c", _PARSE, export], {}, folder)


def load(export: Path, expected: int) -> Sample:
    command = [sys.executable, "-m", "byleave", "bugs", "import", export, "--format", "json"]
    with scratch() as folder:
        sample = measure(command, {"BYLEAVE_HOME": str(folder / "home")}, folder)
    if (imported := json.loads(sample.output)["imported"]) != expected:
        raise BenchmarkError(f"{imported} of {expected} issues were imported.")
    return sample


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("export", type=Path, help="Jira issues as gzipped JSON Lines")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    export = arguments.export.resolve()
    with scratch() as folder:
        large = folder / "large.jsonl.gz"
        count = enlarge(export, large, _TIMES)
        cases = {
            "Decompress and parse": partial(parse, export),
            f"Import {count:,} issues": partial(load, export, count),
            f"Import {count * _TIMES:,} issues": partial(load, large, count * _TIMES),
        }
        samples = interleaved(cases, arguments.repeats)
    rows = [(name, f"{one.seconds:.2f}", f"{one.megabytes:.0f}") for name, one in samples.items()]
    print_table(("Work", "Seconds", "MB"), rows)
    parsed, once, larger = samples.values()
    return judge(
        [
            Target("Import, over parsing", once.seconds / parsed.seconds, 12),
            Target("Memory, MB", once.megabytes, 250),
            Target("Ten times the size, over once", larger.seconds / once.seconds, 12),
            Target("Memory at ten times the size, MB", larger.megabytes, 250),
        ]
    )


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BenchmarkError, OSError) as error:
        sys.exit(str(error))
