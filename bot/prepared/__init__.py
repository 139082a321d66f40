"""Scenes that a GM sets up ahead of play: in private, on a shelf, and in a file."""
