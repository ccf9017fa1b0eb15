"""Scratchpads: durable Markdown guarded by revisions. A note is one with a key."""
