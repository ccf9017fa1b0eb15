"""The rules and state of workers and of the code that agents write. Nothing here runs git."""
