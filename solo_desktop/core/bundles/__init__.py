"""A project's records as plain values: what an export writes and every import loads."""
