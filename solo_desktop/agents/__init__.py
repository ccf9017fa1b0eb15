"""Connecting MCP clients, their hooks, and starting agents."""
