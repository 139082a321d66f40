"""Moments: what the street offers each round, besides running (M1–M4)."""
