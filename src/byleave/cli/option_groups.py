"""Options that several commands share, and that a handler gets as one value."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from byleave.cli.command import Invocation

Handler = Callable[..., int | None]
Decorator = Callable[[Handler], Handler]


def option_group(
    options: Mapping[str, Any], build: Callable[..., object], **defaults: object
) -> Decorator:
    """Typer sees `options`, by name and annotation, in place of the handler's second argument.

    The handler gets `build(**their_values)` there. An option's default is None unless given.
    """
    added = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=defaults.get(name), annotation=annotation
        )
        for name, annotation in options.items()
    ]

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def call(invocation: Invocation, **arguments: Any) -> int | None:
            value = build(**{name: arguments.pop(name) for name in options})
            return handler(invocation, value, **arguments)

        first, _, *own = inspect.signature(handler).parameters.values()
        call.__signature__ = inspect.Signature([first, *own, *added])  # type: ignore[attr-defined]
        return call

    return decorate
