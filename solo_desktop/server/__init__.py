"""The MCP server: one tool table behind stdio and HTTP."""
