"""`byleave inbox`. Each module here adds its commands to `app`."""

from byleave.cli.command import new_app
from byleave.core.discovery import modules_of

app = new_app("Decide what byleave may write.")

modules_of(__name__)
