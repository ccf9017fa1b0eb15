"""Agents that run inside the window, whichever view and project it shows."""
