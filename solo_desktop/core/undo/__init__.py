"""Undo is a new write that takes one event back, and keeps what others have done since."""
