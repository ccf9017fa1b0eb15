"""Links in the text of todos, comments and scratchpads, and what they lead to."""
