"""The diff of many files. Only what is on the screen is read, coloured and laid out."""
