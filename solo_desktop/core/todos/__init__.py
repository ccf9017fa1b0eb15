"""Todos: the work, what it waits on, and who holds it."""
