"""What was deleted, until the person empties it."""
