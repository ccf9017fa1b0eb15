"""Export, import, and readers for other tools' files."""
