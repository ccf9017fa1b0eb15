"""`solo-desktop todo`: its actions, and how it prints todos."""
