"""Images and diagrams: fetching them, drawing them, and showing one enlarged."""
