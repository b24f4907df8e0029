"""`byleave bugs`. Each module here adds its commands to `app`."""

from byleave.cli.command import new_app
from byleave.core.discovery import modules_of

app = new_app("Load a tracker, and learn what is on fire, stale or duplicated.")

modules_of(__name__)
