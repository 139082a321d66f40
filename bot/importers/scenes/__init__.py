"""Scenes that a GM has prepared, packed to be saved or shared as a file."""
