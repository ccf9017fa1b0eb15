"""Questions, reviews and stopped work, across projects."""
