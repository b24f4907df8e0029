"""Spans for model and tool calls, in OpenTelemetry's conventions for generative AI."""

from contextlib import AbstractContextManager

from byleave.tracing.spans import Attributes, Span, span


def agent_span(agent: str) -> AbstractContextManager[Span]:
    return span(f"invoke_agent {agent}", _operation("invoke_agent", agent))


def tool_span(agent: str, tool: str) -> AbstractContextManager[Span]:
    named: Attributes = {"gen_ai.tool.name": tool, "gen_ai.tool.type": "function"}
    return span(f"execute_tool {tool}", _operation("execute_tool", agent) | named)


def model_span(agent: str, model: str) -> AbstractContextManager[Span]:
    """`model` is `PROVIDER:NAME`, or a comma list of them of which the first is asked first."""
    provider, name = provider_and_name(model)
    named: Attributes = {"gen_ai.provider.name": provider, "gen_ai.request.model": name}
    return span(f"chat {name}", _operation("chat", agent) | named, outgoing=True)


def _operation(name: str, agent: str) -> Attributes:
    return {"gen_ai.operation.name": name, "gen_ai.agent.name": agent}


def provider_and_name(model: str) -> tuple[str, str]:
    provider, _, name = model.partition(",")[0].strip().partition(":")
    return provider, name or provider
