"""No hook, filter or diff driver runs, and nothing is written to the user's repository."""

import pytest

from tests.support.cli import byleave


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("args", [(), ("--staged",), ("--base", "HEAD~"), ("--patch", "x.patch")])
def test_nothing_runs_and_nothing_is_written(repo, tmp_path, monkeypatch, args):
    repo.commit({".gitattributes": "* filter=spy diff=spy\n", "a.py": "a = 1\n"})
    repo.commit({"a.py": "a = 2\n"})
    repo.write({"b.py": "b = 1\n"})
    repo.git("add", "b.py")
    repo.write({"a.py": "a = 3\n", "c.py": "c = 1\n"})
    (tmp_path / "x.patch").write_text(repo.git("diff") + "\n")
    spy = f"#!/bin/sh\ntouch {tmp_path}/ran\ncat\n"
    for name in (".git/spy", ".git/hooks/post-index-change", ".git/hooks/reference-transaction"):
        repo.write({name: spy})
        (repo.path / name).chmod(0o755)
    keys = "filter.spy.clean filter.spy.smudge diff.spy.textconv diff.spy.command diff.external"
    for key in (*keys.split(), "core.fsmonitor"):
        repo.git("config", key, repo.path / ".git/spy")
    repo.git("config", "filter.spy.required", "true")
    before = contents(repo.path)
    monkeypatch.chdir(tmp_path)

    result = byleave("review", "--repo", repo.path, "--format", "json", *args)

    assert result.json["complete"]
    assert result.json["files"]
    assert not (tmp_path / "ran").exists()
    assert contents(repo.path) == before


def test_a_symlink_is_never_followed(repo, tmp_path):
    (tmp_path / "outside.py").write_text("eval(input())\n")
    repo.commit({"a.txt": "a\n"})
    (repo.path / "inside.py").symlink_to(tmp_path / "outside.py")
    report = byleave("review", "--repo", repo.path, "--format", "json").json
    assert report["findings"] == []
    assert [file["reason"] for file in report["files"]] == ["symlink"]
