"""A terminal: a program on a pseudo-terminal, an emulator, and a widget that shows it."""
