"""The commands that clients run around each turn and tool call, and their entries."""
