"""The strip at the left of the window."""
