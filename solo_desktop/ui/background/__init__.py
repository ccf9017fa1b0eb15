"""Work that runs off the window's thread, and how its results come back."""
