"""A throwaway place for the demo, apart from the user's own state, models and tokens."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path

from byleave.core.scope import DEFAULT_ORG, Scope
from byleave.core.settings import load_settings
from byleave.jobs.bugs.binding import Binding
from byleave.jobs.bugs.importing import ImportOptions, import_files
from byleave.jobs.demo.repository import build_sample
from byleave.jobs.runtime import Runtime
from byleave.store.database import Database


@dataclass(frozen=True)
class Stage:
    runtime: Runtime
    repository: Path


@contextmanager
def set_stage() -> Iterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="byleave-demo-") as folder:
        settings = load_settings({"BYLEAVE_HOME": str(Path(folder, "state"))})
        build_sample(Path(folder, "shop"))
        with closing(Database(settings)) as database:
            runtime = Runtime(settings, Scope(DEFAULT_ORG, "demo"), database)
            with as_file(files(__package__) / "tracker.csv") as export:
                options = ImportOptions(binding=Binding(str(Path(folder, "shop")), public=True))
                import_files(runtime, [export], options)
            yield Stage(runtime, Path(folder, "shop"))
