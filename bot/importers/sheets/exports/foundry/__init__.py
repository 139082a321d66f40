"""Actors from Foundry VTT, whose every game system stores its own data."""
