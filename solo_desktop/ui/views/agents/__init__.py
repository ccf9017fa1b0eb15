"""The Agents view, its settings page, and the card that connects clients."""
