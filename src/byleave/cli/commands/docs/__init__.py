"""`byleave docs`. Each module here adds its commands to `app`."""

from byleave.cli.command import new_app
from byleave.core.discovery import modules_of

app = new_app("Check that the docs keep up with a change, and draft what is missing.")

modules_of(__name__)
