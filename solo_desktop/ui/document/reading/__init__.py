"""Rendering in pieces: text becomes blocks, and only the blocks on screen are laid out."""
