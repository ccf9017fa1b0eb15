"""Coding agents' own programs: their configuration files, their hooks, and starting them."""
