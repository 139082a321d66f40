"""Talking to Discord: routes, replies, posting cards, and faults."""
