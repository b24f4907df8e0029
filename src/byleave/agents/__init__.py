"""LangGraph graphs and their prompts. They reach data only through MCP tools."""
