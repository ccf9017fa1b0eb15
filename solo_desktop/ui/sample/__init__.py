"""The made-up project that the demo and the screenshots show."""
