"""The views that the window shows, one folder each, and what they are given to work with."""
