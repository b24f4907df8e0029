"""Outside programs and optional packages that some tests need."""

import os
import shutil

import pytest


def missing(what):
    """Skips the test, or fails it in CI, where everything is installed."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must install it", pytrace=False)
    pytest.skip(f"{what} is not installed")


def require_program(name):
    return shutil.which(name) or missing(name)
