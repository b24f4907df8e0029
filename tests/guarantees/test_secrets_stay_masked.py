"""A detected secret reaches no output and nothing that is stored."""

import pytest

from tests.support.cli import byleave
from tests.support.secrets import github_token, key_body, password, private_key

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
