"""Leases: who holds which todo, and picking the next one to hold."""
