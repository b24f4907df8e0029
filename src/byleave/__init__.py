"""byleave. Every module is internal: the public surface is the command and its MCP tools."""

__version__ = "0.2.0"
