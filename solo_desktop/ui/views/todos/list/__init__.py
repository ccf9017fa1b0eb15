"""The List, and its table of todos, which each column of the Board uses too."""
