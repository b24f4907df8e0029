import pytest

from byleave.core.errors import InputError
from byleave.review.analysis import analyze


def config(body, language="python"):
    head = f'[[patterns]]\nid = "mine"\nlanguage = "{language}"\nmessage = "Not this."\n'
    return {".byleave.toml": head + body}


def test_a_rule_reports_new_matches_on_its_paths_with_the_fix(findings):
    rule = config('pattern = "print($$$ARGS)"\nfix = "log.info($$$ARGS)"\npaths = ["src/"]')
    after = {"src/a.py": "print('é')\nif a:\n    print(a, 1)  # b\n", "b.py": "print(2)\n"}
    (found,) = findings({**rule, "src/a.py": "print('é')\n"}, after, "policy.")
    assert (found.rule, found.location, found.message) == ("policy.mine", "src/a.py:3", "Not this.")
    assert found.suggestion == "    log.info(a, 1)  # b"


@pytest.mark.parametrize(
    ("language", "body", "path", "text"),
    [
        ("TypeScript", 'pattern = "alert($A)"', "a.tsx", "const a = <b onClick={alert(1)}/>\n"),
        ("py", 'pattern = "f($A)"\nconstraints.A.kind = "integer"', "a.py", "f(1)\nf(a)\n"),
        ("go", 'rule = { kind = "go_statement" }', "a.go", "package a\nfunc f() { go g() }\n"),
        ("yaml", 'pattern = "privileged: true"', "a.yml", "privileged: true\n"),
    ],
)
def test_forms_of_rule(findings, language, body, path, text):
    assert [one.path for one in findings(config(body, language), {path: text}, "policy.")] == [path]


@pytest.mark.parametrize(
    ("language", "body", "cause"),
    [
        ("cobol", 'pattern = "a"', "no parser"),
        ("python", 'rule = { kind = "nothing" }', "`nothing` is invalid"),
        ("python", 'rule = { regex = "(" }', "not a valid"),
        ("python", "rule = { colour = 1 }", "unknown field"),
        ("python", 'pattern = "f($A"', "not closed"),
        ("python", 'pattern = "f($A)"\nfix = "g($B)"', "$B"),
    ],
)
def test_a_broken_rule_is_named_though_no_file_concerns_it(findings, language, body, cause):
    with pytest.raises(InputError, match="'mine'") as error:
        findings(config(body, language), {"notes.txt": "a\n"})
    assert cause in str(error.value)
    assert "\n" not in str(error.value)


def test_a_file_too_deep_to_parse_fails_the_rule_and_hides_nothing(changed, settings):
    art = "".join(f"{' ' * depth}x\n" for depth in range(1, 130))
    rule = config('pattern = "debug: true"', "yaml")
    analysis = analyze(changed(rule, {"a.yaml": f"debug: true\nart: |\n{art}"}), settings)
    assert [(one.check, one.path) for one in analysis.failures] == [("team_patterns", "a.yaml")]
    assert [one.broken for one in analysis.files] == [True]
