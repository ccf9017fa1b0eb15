"""Sessions: who is calling, and each agent's conversation with a project."""
