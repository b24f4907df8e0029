"""`init` and `doctor`. All that they contact is a stand-in on this machine."""

import os
import re
import subprocess
import sys

import pytest

from byleave.core.repo_config import RepoConfig, parse_repo_config
from byleave.core.settings import load_settings
from tests.support.cli import COMMAND, byleave
from tests.support.forge_proxy import Proxy, Reply
from tests.support.model_server import Answer
from tests.support.reviewing import serving

KEY, GH_TOKEN = "made-up-model-key", "made-up-gh-token"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sh and a pseudo-terminal")


@pytest.fixture(autouse=True)
def ollama(github, repo, tmp_path, monkeypatch):
    gh = tmp_path / "bin" / "gh"
    gh.parent.mkdir()
    gh.write_text(
        f'#!/bin/sh\n[ "$4" = {github.url.removeprefix("http://")} ] && echo {GH_TOKEN}\n'
    )
    gh.chmod(0o755)
    monkeypatch.setenv("PATH", f"{gh.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.chdir(repo.path)
    github.use_token(None)
    listing = {"models": [{"name": "coder:7b"}, {"name": "tiny-embed"}]}
    with Proxy(lambda request: Reply.of(200, listing)) as server:
        monkeypatch.setenv("BYLEAVE_MODEL_OLLAMA_URL", server.url)
        yield server


def saved(home):
    return load_settings({"BYLEAVE_HOME": str(home)})


def doctor():
    result = byleave("doctor", "--format", "json")
    assert result.code == (not result.json["passed"])
    return {one["name"]: f"{one['status']}: {one['message']}" for one in result.json["checks"]}


def test_with_no_terminal_nothing_is_switched_on(repo, home):
    untouched, result = saved(home), byleave("init")
    assert all(words in result.out for words in ("ollama:coder:7b", "ANTHROPIC_API_KEY", "gh auth"))
    assert [text for text in (KEY, GH_TOKEN, "tiny-embed") if text in result.out] == []
    assert saved(home) == untouched
    assert parse_repo_config((repo.path / ".byleave.toml").read_bytes(), "") == RepoConfig()


def test_every_example_is_valid_once_it_is_uncommented(repo, home):
    byleave("init")
    for path in (repo.path / ".byleave.toml", home / "config.toml"):
        path.write_text(re.sub(r"(?m)^# (?=\w+ = |\[\[)", "", path.read_text("utf-8")), "utf-8")
    repo.commit({})
    assert [line for line in doctor().values() if line.startswith(("failed", "warning"))] == []
    assert len(parse_repo_config((repo.path / ".byleave.toml").read_bytes(), "").patterns) == 1


def test_nothing_is_overwritten(repo, home, tmp_path):
    (repo.path / ".byleave.toml").symlink_to(tmp_path / "elsewhere")
    home.mkdir()
    (home / "config.toml").write_text("# Mine\n")
    done = byleave("init", "--format", "json").json
    assert not any(done[name]["written"] for name in ("repository_config", "operator_config"))
    assert (home / "config.toml").read_text() == "# Mine\n"
    assert not (tmp_path / "elsewhere").exists()


def test_init_needs_neither_a_repository_nor_ollama(ollama, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ollama.inject(lambda request: True, 1, before=500)
    done = byleave("init", "--format", "json").json
    assert (done["repository_config"], done["operator_config"]["written"]) == (None, True)
    assert len(done["offers"]) == 2


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("\n\n", ("", "", "")),
        ("7\n1\ny\n", ("ollama:coder:7b", "", GH_TOKEN)),
        ("2\nbig\n\n\n", ("anthropic:big", "", "")),
        ("2\nbig\ny\nn\n", ("anthropic:big", KEY, "")),
    ],
)
def test_a_secret_is_copied_only_after_a_yes(github, home, typed, expected):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    subprocess.run([*COMMAND, "init"], stdin=terminal, stderr=terminal, check=True)
    os.close(keyboard)
    os.close(terminal)
    settings = saved(home)
    assert (settings.model.name, settings.model.anthropic_key, settings.github.token) == expected
    assert (settings.github.url == github.url) == bool(settings.github.token)
    assert (home / "config.toml").stat().st_mode & 0o077 == 0


def able_model(seen):
    if seen.tool_results:
        return Answer({"word": seen.tool_results[0]})
    return Answer(tool_calls=[("get_word", {})])


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (lambda seen: Answer({"word": "?"}), "warning: .*did not use a tool"),
        (
            lambda seen: (
                Answer("no tools here", status=400) if "tools" in seen.body else '{"word": ""}'
            ),
            "warning: .*refused tools",
        ),
        (lambda seen: "ready", "failed: .*JSON form"),
    ],
)
def test_a_model_that_could_not_review_is_not_ok(script, said):
    with serving(script):
        assert re.match(said, doctor()["model"])


def test_a_sound_setup_passes(github, gitea, repo):
    repo.commit({"a.txt": "a\n"})
    repo.git("remote", "add", "origin", github.host(repo).url)
    github.use_token(github.token)
    with serving(able_model):
        checks = doctor()
    assert {name for name, line in checks.items() if not line.startswith("ok")} == {
        "gitlab",
        "jira",
        "scanners",
        "semantic",
    }
    assert "as maintainer, and can read" in checks["github"]
    assert github.writes == gitea.writes == []


def test_with_nothing_set_up_nothing_is_contacted(github, ollama):
    result = byleave("doctor")
    assert (result.code, github.requests, ollama.requests) == (0, [], [])
    assert "set BYLEAVE_MODEL" in result.out


@pytest.mark.parametrize(
    ("variable", "value", "check", "remedy"),
    [
        ("GITHUB_TOKEN", "expired-token", "github", "set GITHUB_TOKEN"),
        ("GITEA_TOKEN", "homeless-token", "gitea", "BYLEAVE_GITEA_URL"),
        ("BYLEAVE_MODEL", "large", "model", "PROVIDER:NAME"),
        ("BYLEAVE_DATABASE_URL", "nonsense://", "database", "postgresql://"),
        ("BYLEAVE_LIMITS_STEPS", "many", "settings", "BYLEAVE_LIMITS_STEPS"),
        ("PATH", "/nowhere", "git", "install it"),
    ],
)
def test_a_fault_comes_with_its_remedy(monkeypatch, variable, value, check, remedy):
    monkeypatch.setenv(variable, value)
    failed = {name: line for name, line in doctor().items() if line.startswith("failed")}
    assert list(failed) == [check]
    assert remedy in failed[check]


def test_a_refused_key_is_named():
    with serving(Answer("Wrong key", status=401)):
        assert re.match("failed: .*OPENAI_API_KEY", doctor()["model"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ignored = []\n", "failed: .*unknown key"),
        ('[[patterns]]\nid="a"\nlanguage="runic"\nmessage="m"\npattern="x"\n', "failed: .*'a'"),
        ("comment_budget = 3\n", "warning: .*merge yours"),
    ],
)
def test_the_repositorys_config_is_checked(repo, text, expected):
    repo.commit({"a.txt": "a\n"})
    repo.write({".byleave.toml": text})
    assert re.match(expected, doctor()["repository"])


def test_a_secret_that_others_can_read_is_pointed_out(home):
    home.mkdir()
    (home / "config.toml").write_text(f'[model]\ngroq_key = "{KEY}"\n')
    (home / "config.toml").chmod(0o644)
    assert re.match("warning: .*chmod 600", doctor()["settings"])
