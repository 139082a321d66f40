"""/guards."""
