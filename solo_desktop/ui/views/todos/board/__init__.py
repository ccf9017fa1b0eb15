"""Todos as cards, in a column for each status."""
