"""Finding the damage that SQLite itself passes over in silence."""
