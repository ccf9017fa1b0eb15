"""Solo Desktop. The Python API is private: use the tools or the command line."""

__version__ = "0.2.0"
