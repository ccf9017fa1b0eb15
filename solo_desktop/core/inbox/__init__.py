"""What the person and each agent should hear about, and how it reaches them."""
