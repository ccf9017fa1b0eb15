"""Pure functions on Markdown text."""
