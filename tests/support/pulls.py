"""Reviewing a test's pull request through the command."""

from tests.support.cli import byleave
from tests.support.model_server import Answer
from tests.support.reviewing import CLAIM, CLEAN

HARMLESS = {"app.py": "def run(text):\n    return text\n"}
RISKY = {"app.py": "def run(text):\n    return eval(text)\n"}


def review(pull, *flags, code=0):
    result = byleave("review", pull.url, *flags, "--format", "json")
    assert result.code == code, result.err
    return result.json


def post(pull, code=0):
    return review(pull, "--post", "--yes", code=code)


def spots_the_bug(seen):
    return Answer({"findings": [CLAIM]}) if "+    return total / count" in seen.text else CLEAN


def located(report, family=""):
    findings = (one for one in report["findings"] if one["rule"].startswith(family))
    return [(one["path"], one["line"]) for one in findings]
