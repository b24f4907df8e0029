"""Prints the OpenAPI document, from which the web app's client types are generated."""

import json
from tempfile import TemporaryDirectory

from byleave.core.settings import load_settings
from byleave.jobs.accounts.site import Site
from byleave.server.app import create_app
from byleave.store.database import Database

with TemporaryDirectory() as home:
    settings = load_settings({"BYLEAVE_HOME": home})
    database = Database(settings)
    try:
        print(json.dumps(create_app(Site.open(settings, database)).state.document()))
    finally:
        database.close()
