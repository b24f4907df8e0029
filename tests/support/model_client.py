"""Calling the model that an environment describes, with no agent in between."""

import asyncio
import os

from byleave.core.settings import load_settings
from byleave.models.connect import open_model
from byleave.models.protocol import Message, ModelError, Request

QUESTION = Request((Message("system", "Be brief."), Message("user", "What changed?")))


def model_settings(environment):
    return load_settings({"BYLEAVE_HOME": os.environ["BYLEAVE_HOME"], **environment}).model


def in_one_run(environment, use):
    async def run():
        async with open_model(model_settings(environment)) as model:
            return await use(model)

    return asyncio.run(run())


def ask_each(environment, *requests):
    """One after another in one run. A request that fails gives its error."""

    async def attempt(model, request):
        try:
            return await model.complete(request)
        except ModelError as error:
            return error

    async def use(model):
        return [await attempt(model, request) for request in requests]

    return in_one_run(environment, use)


def ask(environment, request=QUESTION):
    return ask_each(environment, request)[0]


def falling_back(first, second, provider="openai"):
    """The environment for two scripted servers, of which the second plays Ollama."""
    environment = first.env(provider)
    environment["BYLEAVE_MODEL"] += ", ollama:spare"
    return environment | {"BYLEAVE_MODEL_OLLAMA_URL": second.url}
