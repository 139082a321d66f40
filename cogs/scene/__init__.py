"""/scene."""
