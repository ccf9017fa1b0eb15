"""Finding todos, comments and scratchpads by their words."""
