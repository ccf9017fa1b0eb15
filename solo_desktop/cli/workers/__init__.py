"""The commands for workers and their work."""
