"""One SQLite file, shared safely by many processes."""
