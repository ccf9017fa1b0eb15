"""The Data page of Settings."""
