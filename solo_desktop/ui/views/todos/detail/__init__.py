"""The open todo."""
