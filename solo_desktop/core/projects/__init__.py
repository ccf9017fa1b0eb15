"""Projects: the registered folders, and finding the one that a folder belongs to."""
