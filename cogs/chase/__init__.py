"""/chase."""
