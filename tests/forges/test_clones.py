import pytest

from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.core.settings import load_settings
from byleave.forges.clones import Clone
from tests.support.fake_github import FakeGitHub
from tests.support.fake_github.repositories import Repository
from tests.support.forge_proxy import Proxy
from tests.support.repos import Repo


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_a_first_look_at_the_default_branch_clones_with_either_hash(algorithm, tmp_path):
    origin, hub = Repo(tmp_path / "origin"), FakeGitHub(tmp_path / "hub", ["maintainer"])
    origin.path.mkdir()
    origin.git("init", "--quiet", "--initial-branch=main", f"--object-format={algorithm}")
    origin.git("commit", "--quiet", "--allow-empty", "--message", "Start")
    hosted = Repo(origin.path / ".git")
    hub.repos["maintainer/shop"] = Repository(next(hub.ids), "maintainer/shop", True, hosted)
    with Proxy(hub) as site:
        variables = {"BYLEAVE_GITHUB_URL": site.url, "GITHUB_TOKEN": hub.tokens["maintainer"]}
        settings = load_settings(variables | {"BYLEAVE_HOME": str(tmp_path / "home")})
        remote = Remote("github", site.url, "maintainer", "shop")
        tip = Clone(remote, settings, Scope("default", "tester")).default_tip()
    assert tip == origin.git("rev-parse", "HEAD").strip()
