"""Marks on the lines of a reader or an editor: what agents changed, and what conflicts."""
