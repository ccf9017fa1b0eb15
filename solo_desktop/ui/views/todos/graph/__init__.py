"""What waits on what, drawn in layers."""
