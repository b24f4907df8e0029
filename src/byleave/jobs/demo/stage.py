"""A throwaway place for the demo, apart from the user's own state, models and tokens."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from byleave.core.identity import now
from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import load_settings
from byleave.git.process import run_git
from byleave.jobs.bugs.binding import Binding
from byleave.jobs.bugs.importing import ImportOptions, import_files
from byleave.jobs.demo.repository import build_sample
from byleave.jobs.demo.tracker import make_tracker
from byleave.jobs.runtime import Runtime
from byleave.store.database import Database


@dataclass(frozen=True)
class Stage:
    runtime: Runtime
    repository: Path
    keys: dict[str, str]


@contextmanager
def set_stage() -> Iterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="byleave-demo-") as folder:
        settings = load_settings({"BYLEAVE_HOME": str(Path(folder, "state"))})
        today, repository = now(), Path(folder, "shop")
        tracker = make_tracker(today)
        build_sample(repository, tracker, today)
        run_git(["checkout", "--quiet", "order-search"], cwd=repository)
        with closing(Database(settings)) as database:
            runtime = Runtime(settings, Scope(DEFAULT_ORG, "demo"), database)
            options = ImportOptions(binding=Binding(str(repository), public=True))
            import_files(runtime, [tracker.export(Path(folder))], options)
            yield Stage(runtime, repository, tracker.keys)
