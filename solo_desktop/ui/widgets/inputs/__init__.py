"""Widgets with which the person types or chooses a value."""
