"""Starting and steering workers, and the view of every running agent."""
