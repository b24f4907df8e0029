"""The MCP server, and the client through which agents reach it."""
