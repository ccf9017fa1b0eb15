"""What has happened: the catch-up, the log, and undoing what is in it."""
