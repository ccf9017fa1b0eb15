"""Adding, choosing and tending projects."""
