import os
import time

from filelock import FileLock

from byleave.core.pull import Remote
from byleave.core.scope import Scope
from byleave.forges.clones import Clone
from byleave.forges.idle_clones import IDLE_DAYS, drop_idle_clones


def test_only_a_clone_that_nothing_uses_is_deleted(settings):
    def clone(name):
        remote = Remote("github", "https://github.com", "maintainer", name)
        return Clone(remote, settings, Scope("default", "tester"))

    ages = dict.fromkeys(("idle", "read", "fetching"), IDLE_DAYS + 1) | {"young": IDLE_DAYS - 1}
    folders = {name: clone(name).folder for name in ages}
    for name, days in ages.items():
        (folders[name] / "objects").mkdir(parents=True)
        os.utime(folders[name], (time.time() - days * 24 * 3600,) * 2)
    clone("read")
    with FileLock(folders["fetching"].with_suffix(".lock")):
        drop_idle_clones(folders["read"])
    left = {path for path in folders["idle"].parent.iterdir() if path.is_dir()}
    assert left == {folders[name] for name in ("read", "fetching", "young")}


def test_a_disk_whose_clock_is_behind_keeps_its_clones(tmp_path):
    folders = [tmp_path / "org" / f"{name}.git" for name in ("fetched", "other")]
    for folder in folders:
        folder.mkdir(parents=True)
        os.utime(folder, (0, 0))
    drop_idle_clones(folders[0])
    assert all(folder.is_dir() for folder in folders)
