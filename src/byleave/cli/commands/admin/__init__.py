"""`byleave admin`. Each module here adds its commands to `app`."""

from byleave.cli.command import new_app
from byleave.core.discovery import modules_of

app = new_app("Look after the team server.")

modules_of(__name__)
