import os
import sys

import pytest

from benchmarks.changes import generated
from benchmarks.measure import BenchmarkError, Sample, interleaved, measure
from benchmarks.small_changes import small_changes
from benchmarks.targets import Target, judge
from tests.support.repos import Repo

needs_wait4 = pytest.mark.skipif(not hasattr(os, "wait4"), reason="needs wait4")


@needs_wait4
def test_peak_memory_is_seen(tmp_path):
    sample = measure([sys.executable, "-c", "print(len(b'x' * 50_000_000))"], {}, tmp_path)
    assert sample.output.strip() == "50000000"
    assert sample.megabytes > 50


@needs_wait4
def test_a_failed_command_is_not_a_figure(tmp_path):
    with pytest.raises(BenchmarkError, match="exited 1: broken"):
        measure([sys.executable, "-c", "raise SystemExit('broken')"], {}, tmp_path)


def test_cases_take_turns_and_give_medians():
    figures = iter([1, 10, 90, 30, 2, 20])
    cases = dict.fromkeys("ab", lambda: Sample(next(figures), 0, ""))
    assert [sample.seconds for sample in interleaved(cases, 3).values()] == [2, 20]


@pytest.mark.parametrize(("measured", "code"), [(0.6, 0), (0.61, 1)])
def test_a_missed_target_fails(measured, code):
    assert judge([Target("a", 0, 1), Target("b", measured, 0.6)]) == code


def test_a_file_is_read_only_if_every_hunk_was_shown(tmp_path):
    change = generated(tmp_path / "repo", 1)
    diff = change.diff()
    assert change.unread([diff]) == []
    assert change.unread([diff.replace("part_7_total_3 needs", "")]) == ["shop/part_7.py"]


def test_a_small_change_is_known_by_what_it_touches(tmp_path):
    repo = Repo(tmp_path)
    repo.git("init", "--quiet")
    for name in ("first.txt", "a.md", "a.ts", "a.py"):
        (tmp_path / name).write_text("x = 1\n")
        repo.git("add", name)
        repo.git("commit", "--quiet", "--message", name)
    assert [kind for kind, _ in small_changes(tmp_path)] == ["Python", "TypeScript", "docs"]
