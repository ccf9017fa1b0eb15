"""Pure functions on Markdown text. `blocks` defines its structure, for the tools and the window."""
