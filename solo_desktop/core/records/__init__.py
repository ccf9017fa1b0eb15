"""What todos and scratchpads have in common: fields that are described once, and their storage."""
