"""Todos and their subtasks: walking a family, and what its members pass on to each other."""
