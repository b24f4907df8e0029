"""One review by byleave or by PR-Agent, by default from a new state folder, checked to be done."""

import json
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks.changes import Range
from benchmarks.measure import BenchmarkError, Sample, measure, scratch
from tests.support.model_server import ScriptedModel

_BYLEAVE = (sys.executable, "-m", "byleave")
# The extras are off, as they are in a plain install.
PLAIN_INSTALL = {"BYLEAVE_REVIEW_SCANNERS": "false", "BYLEAVE_POLICY_SEMANTIC": "false"}
NO_FINDINGS = '{"findings": []}'
_PEER_NO_FINDINGS = """\
review:
  estimated_effort_to_review_[1-5]: 2
  relevant_tests: |
    No
  key_issues_to_review: []
  security_concerns: |
    No
"""


def byleave_help() -> Sample:
    with scratch() as folder:
        return measure([*_BYLEAVE, "--help"], {}, folder)


def byleave_alone(change: Range, state: Path | None = None) -> Sample:
    return _byleave_review(change, {"BYLEAVE_HOME": str(state)} if state else {})


def byleave_with_model(change: Range) -> Sample:
    return _with_instant_model(NO_FINDINGS, lambda server: _byleave_review(change, server.env()))


class PrAgent:
    def __init__(self, program: str) -> None:
        found = shutil.which(program)
        if not found:
            raise BenchmarkError(f"{program} is not a program; give the path of `pr-agent`.")
        self._program = Path(found).resolve()
        # Without litellm's own copy of the tokenizer, PR-Agent would try to download one.
        pattern = "lib/python*/site-packages/litellm/litellm_core_utils/tokenizers"
        self._tokenizers = next(self._program.parent.parent.glob(pattern), None)
        if not self._tokenizers:
            raise BenchmarkError("Install PR-Agent in a virtual environment of its own.")

    def review(self, change: Range) -> Sample:
        return _with_instant_model(_PEER_NO_FINDINGS, lambda server: self._review(change, server))

    def _review(self, change: Range, server: ScriptedModel) -> Sample:
        environment = {
            "OPENAI__KEY": "unused",
            "OPENAI__API_BASE": f"{server.url}/v1",
            "CONFIG__MODEL": "openai/mock",
            "CONFIG__FALLBACK_MODELS": "[]",
            "CONFIG__CUSTOM_MODEL_MAX_TOKENS": "32000",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "TIKTOKEN_CACHE_DIR": str(self._tokenizers),
        }
        with scratch() as folder:
            diff = folder / "change.diff"
            diff.write_text(change.diff(), encoding="utf-8")
            # In a checkout it adds the code around each hunk, as byleave does.
            change.check_out(folder)
            sample = measure([self._program, "--diff-file", diff, "review"], environment, folder)
        # It exits 0 even when it could not use the model's answer.
        if "No major issues detected" not in sample.output:
            raise BenchmarkError(f"PR-Agent did not review {change}: {sample.output[-300:]}")
        return sample


def _byleave_review(change: Range, settings: dict[str, str]) -> Sample:
    named = ("--repo", change.repo, "--base", change.base, "--head", change.head)
    with scratch() as folder:
        environment = {"BYLEAVE_HOME": str(folder / "state"), **PLAIN_INSTALL, **settings}
        sample = measure([*_BYLEAVE, "review", *named, "--format", "json"], environment, folder)
    report = json.loads(sample.output)
    if not report["complete"] or {file["path"] for file in report["files"]} != set(change.paths()):
        raise BenchmarkError(f"byleave did not review all of {change}.")
    return sample


def _with_instant_model(answer: str, review: Callable[[ScriptedModel], Sample]) -> Sample:
    with ScriptedModel(lambda seen: answer) as server:
        sample = review(server)
    if not server.requests:
        raise BenchmarkError("A review that should have called the model did not.")
    return replace(
        sample,
        prompts=tuple(seen.text for seen in server.requests),
        prompt_characters=sum(seen.characters for seen in server.requests),
    )
