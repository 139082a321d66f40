"""Reminders and timed closes, and who is there to hear them."""
