"""The Scratchpads view: a list, and one scratchpad or working note with its history."""
