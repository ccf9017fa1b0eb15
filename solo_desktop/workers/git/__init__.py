"""Everything that runs git. Nothing here knows about todos or the store."""
