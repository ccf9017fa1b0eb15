"""The runner, and how it starts and watches agents."""
