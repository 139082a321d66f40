"""Chases: what every kind shares. `score` and `route` are the two kinds."""
