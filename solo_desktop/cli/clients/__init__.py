"""The commands that connect clients, and those that their hooks run."""
