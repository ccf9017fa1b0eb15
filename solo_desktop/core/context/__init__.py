"""The context block: what an agent needs after a restart or a compaction."""
