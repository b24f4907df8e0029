"""Other MCP servers that the operator has attached."""
