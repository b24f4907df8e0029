import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/security.md").read_text("utf-8")


def test_the_tests_that_it_names_exist():
    named = set(re.findall(r"test_\w+\.py", PAGE))
    assert named
    assert named <= {file.name for file in (ROOT / "tests/guarantees").iterdir()}


def test_each_owasp_risk_has_tests_and_says_what_is_open():
    rows = [line.split(" | ") for line in PAGE.splitlines() if line.startswith("| ASI")]
    assert [row[0][2:7] for row in rows] == [f"ASI{number:02}" for number in range(1, 11)]
    assert all("test_" in tests and still.strip(" |") for _, _, tests, still in rows)
