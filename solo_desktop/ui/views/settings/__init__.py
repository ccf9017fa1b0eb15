"""The Settings view and its pages."""
