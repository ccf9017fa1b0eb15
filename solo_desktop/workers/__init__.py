"""Agents in worktrees of their own, whose work is checked, reviewed and merged."""
