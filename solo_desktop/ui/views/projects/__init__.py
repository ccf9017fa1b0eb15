"""Adding, choosing, renaming and removing projects."""
