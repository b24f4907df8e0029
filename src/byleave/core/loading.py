"""Importing the libraries for agents and models, which define thousands of classes."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Imports inside it skip the garbage collector, and pydantic models are built on first use."""
    from pydantic import BaseModel

    known = len(sys.modules)
    gc.disable()
    BaseModel.model_config["defer_build"] = True
    try:
        yield
    finally:
        BaseModel.model_config.pop("defer_build", None)
        if len(sys.modules) > known:
            gc.freeze()  # Otherwise the next collection would go through all that was loaded.
        gc.enable()
