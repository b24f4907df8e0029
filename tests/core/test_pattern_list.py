from itertools import permutations

from byleave.core.globs import PatternList, matches

PATTERNS = ["gen", "gen/**", "/a/gen/", "**/b.go", "*.go", "a/*/b.go", "[ab].go", "/b.go"]
PATHS = ["b.go", "gen/b.go", "a/gen/b.go", "a/gen/c.py", "gen", "a/b", "x/y.py"]


def test_it_finds_what_trying_every_pattern_finds():
    for chosen in permutations(PATTERNS, 2):
        for path in PATHS:
            fitting = [at for at, pattern in enumerate(chosen) if matches(path, (pattern,))]
            assert PatternList(chosen).last_match(path) == max(fitting, default=None)


def test_a_malformed_pattern_is_passed_over():
    assert PatternList(["*.go", "[z-a]"]).last_match("b.go") == 0
