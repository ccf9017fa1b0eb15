"""Images in texts: what counts as one, and where they are kept."""
