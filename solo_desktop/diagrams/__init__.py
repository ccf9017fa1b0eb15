"""Drawing Mermaid diagrams. This runs in a process of its own, which the window can end."""

# The argument with which a bundle's executable becomes that process.
DRAW_DIAGRAM = "draw-diagram"
