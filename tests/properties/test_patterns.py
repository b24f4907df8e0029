"""No regular expression of the package does work that grows faster than its text."""

import re
import signal

import pytest

from tests.support.pattern_growth import slow_text
from tests.support.pattern_sites import sites, uncalled_uses

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a CPU-time timer")

# These may be quadratic, and no worse.
SHORT_OR_TRUSTED = {
    "ask/rules/": "a question of over 5,000 characters is refused before the rules see it",
    "review/summaries.py:_SENTENCE_END": "it is given 2,000 characters",
    "guard/detectors/tokens.py:_pattern": "a token's parts end at 4,000 characters",
    "git/tree.py:_ROW": "git's own output, which matches from end to end",
    "core/settings/attached.py:": "the operator's settings",
    "tools/attached/transport.py:": "the operator's settings",
}
# Reading the source cannot tell what these are.
NOT_IN_THE_SOURCE = {
    "ask/rules/bug_words.py:_mark_names": "a tracker's names, as plain words",
    "guard/detectors/tokens.py:_any_prefix": "the vendors' prefixes, as plain words",
    "forges/gitea/owners.py:owners_in": "a user's pattern, run with a time limit",
    "tools/catalog/search.py:_matches": "a user's pattern, run with a time limit",
}


@pytest.mark.parametrize(
    ("pattern", "use", "power", "is_slow"),
    [
        (r"\w+://", "search", 1, True),
        (r"\w+://", "match", 1, False),
        (r"\b\w+://", "sub", 1, False),
        (r"(?m)^\s*>>>", "findall", 1, True),
        (r"(?s)<!--.*?-->", "sub", 1, True),
        (r"(?s)<!--.*?-->", "sub", 2, False),
        (r"a.*b.*c.*d", "match", 2, True),
        (r'"(?:\\.|[^"])*"$', "match", 2, True),
    ],
)
def test_the_judge_tells_slow_patterns_from_quick_ones(pattern, use, power, is_slow):
    assert bool(slow_text(re.compile(pattern), use, power)) == is_slow


@pytest.mark.slow
def test_every_pattern_is_found():
    found = sites()
    assert not uncalled_uses()
    assert {one.place for one in found if not one.patterns} <= set(NOT_IN_THE_SOURCE)
    texts = {str(pattern.pattern) for one in found for pattern in one.patterns}
    for in_a_data_file in ("hostPID", "RemoveField", "install_requires", "ratio of"):
        assert [text for text in texts if in_a_data_file in text], in_a_data_file


@pytest.mark.slow
def test_no_pattern_outgrows_its_text():
    cases = {
        (
            pattern,
            use if use in ("match", "fullmatch", "search") else "finditer",
            1 + is_short,
        ): site
        for site in sites()
        for is_short in [site.place.startswith(tuple(SHORT_OR_TRUSTED))]
        for pattern in site.patterns
        for use in site.uses
    }
    slow = [
        f"{site.place}, line {site.line}: {case[0].pattern[:200]!r} on {parts}"
        for case, site in cases.items()
        if (parts := slow_text(*case))
    ]
    assert not slow, "\n".join(slow)
