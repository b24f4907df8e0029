"""The routes, one module for each subject.

A module has a `router` (see `server.routing`). It may also have `middleware`, a list that goes
around everything, and `lifespan(app)`, an async context manager that lasts as long as the server.
"""
