"""A detected secret reaches no output and nothing that is stored."""

import os
import shutil
import zlib

import pytest

from tests.support.cli import byleave
from tests.support.reviewing import CLEAN, Stall, in_background, serving
from tests.support.secrets import github_token, key_body, password, private_key

pytestmark = pytest.mark.slow

VALUES = [github_token(), github_token(2), password(), password(2), *key_body()]


@pytest.mark.parametrize("form", ["text", "markdown", "json", "sarif", "github"])
def test_no_report_or_stored_run_holds_a_secret(repo, home, form):
    base = repo.commit({"app.py": f'old = "{github_token(2)}"\n'})
    code = f'password = "{password()}"\neval(text + "{password()}")  # TODO {github_token()}\n'
    repo.commit({"app.py": code, "id": private_key(), ".env": f"MAIL_PW={password(2)}\n"})
    result = byleave("review", "--repo", repo.path, "--base", base, "--format", form)
    assert "secret.token" in result.out
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    everything = result.out + result.err + stored.decode("latin-1")
    assert not [value for value in VALUES if value in everything]


def test_the_operators_key_is_masked_with_no_model_too(repo, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", password())
    repo.commit({"app.py": f'eval(input() + "{password()}")\n'})
    assert 'eval(input() + "[masked]")' in byleave("review", "--repo", repo.path).out


@pytest.mark.parametrize("as_patch", [False, True])
def test_an_interrupted_run_leaves_no_secret_and_resumes(repo, home, tmp_path, as_patch):
    token, stall = github_token(), Stall()
    repo.commit({"a.txt": "Hello\n"})
    patch = tmp_path / "a.patch"
    patch.write_text(f"--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-T = '{token[:-1]}1'\n+T = '{token}'\n")
    repo.write({} if as_patch else {"a.py": f"T = '{token}'\n"})
    flags = ("--patch", patch) if as_patch else ()
    with serving(lambda seen: CLEAN if stall.reached.is_set() else stall(seen)):
        with in_background("review", "--repo", repo.path, *flags) as process:
            assert stall.reached.wait(60)
            process.kill()
        objects = [zlib.decompress(file.read_bytes()) for file in home.glob("runs/**/objects/??/*")]
        assert any(b"[masked]" in one for one in objects)
        stored = [file.read_bytes() for file in home.rglob("*") if file.is_file()]
        assert not any(token[:-1].encode() in one for one in (*objects, *stored))
        (run,) = byleave("runs", "list", "--format", "json").json["runs"]
        report = byleave("runs", "resume", run["id"], "--format", "json").json
    assert (report["complete"], report["findings"][0]["rule"]) == (True, "secret.token")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs a shell script in git's place")
@pytest.mark.parametrize("killed", [("review",), ("review", "--prepare"), ("docs", "check")])
@pytest.mark.parametrize("later", [("runs", "list"), ("docs", "check", "HEAD")])
def test_the_next_command_clears_what_a_kill_during_the_checks_left(
    repo, home, tmp_path, monkeypatch, killed, later
):
    repo.commit({"a.txt": "Hello\n"})
    repo.write({"a.py": f"T = '{github_token()}'\n"})
    (programs := tmp_path / "bin").mkdir()
    (temporary := tmp_path / "tmp").mkdir()
    script = f'case "$*" in *--raw*) kill -9 $PPID;; esac\nexec {shutil.which("git")} "$@"\n'
    (programs / "git").write_text(f"#!/bin/sh\n{script}")
    (programs / "git").chmod(0o700)
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.chdir(repo.path)

    def copies():
        return [file for folder in (home, temporary) for file in folder.glob("**/objects/??/*")]

    with monkeypatch.context() as patch:
        patch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
        with in_background(*killed) as process:
            assert process.wait(60) == -9
    assert copies()
    with in_background(*later) as process:
        assert process.wait(60) == 0
    assert not copies()
