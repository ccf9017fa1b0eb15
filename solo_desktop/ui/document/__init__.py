"""Reading, editing, saving and comparing Markdown text, for scratchpads and todos alike."""
