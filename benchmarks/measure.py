"""Wall time and peak memory of whole processes. It needs `wait4`, so not Windows."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")

_TIME_LIMIT_SECONDS = 600
# Nothing else is inherited, so that no key, proxy or setting of the developer's plays a part.
_INHERITED = ("PATH", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH")


class BenchmarkError(Exception):
    """There is nothing fair to measure: the input is missing, or a program did not do its job."""


@dataclass(frozen=True)
class Sample:
    seconds: float
    megabytes: float
    """Peak resident memory of the largest single process, the command's children included."""
    output: str
    cpu_seconds: float = 0
    """Of the command and its children. Unlike `seconds`, it means something on a busy machine."""
    prompts: tuple[str, ...] = ()
    prompt_characters: int = 0


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="byleave-benchmark-") as folder:
        yield Path(folder)


def bare_environment(home: Path, given: Mapping[str, str]) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return {**inherited, "HOME": str(home), **given}


def measure(
    command: Sequence[object],
    environment: Mapping[str, str],
    folder: Path,
    ok: tuple[int, ...] = (0,),
) -> Sample:
    """Runs the command once, with `folder` as its home and its working folder."""
    if not hasattr(os, "wait4"):
        raise BenchmarkError("Peak memory cannot be measured here; use Linux or macOS.")
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(
            words,
            env=bare_environment(folder, environment),
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
        )
        watchdog = threading.Timer(_TIME_LIMIT_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        _, status, resources = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        output, errors = (file.read().decode("utf-8", "replace") for file in (out, err))
    if process.returncode not in ok or "Traceback (most recent call last)" in errors:
        said = " ".join((errors or output).split())[-400:]
        raise BenchmarkError(f"`{' '.join(words)}` exited {process.returncode}: {said}")
    unit = 1 if sys.platform == "darwin" else 1024
    cpu_seconds = resources.ru_utime + resources.ru_stime
    return Sample(seconds, resources.ru_maxrss * unit / 1e6, output, cpu_seconds)


def interleaved(cases: Mapping[Key, Callable[[], Sample]], repeats: int) -> dict[Key, Sample]:
    """Each case's median time and memory. Taking turns spreads a busy spell over all of them."""
    samples: dict[Key, list[Sample]] = {key: [] for key in cases}
    for repeat in range(repeats):
        print(f"Round {repeat + 1} of {repeats}", file=sys.stderr)
        for key, case in cases.items():
            samples[key].append(case())
    return {
        key: replace(
            taken[-1],
            seconds=statistics.median(sample.seconds for sample in taken),
            cpu_seconds=statistics.median(sample.cpu_seconds for sample in taken),
            megabytes=statistics.median(sample.megabytes for sample in taken),
        )
        for key, taken in samples.items()
    }
