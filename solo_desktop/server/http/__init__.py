"""MCP over HTTP on 127.0.0.1, behind a token for each project."""
