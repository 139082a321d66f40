"""The timer, and what it does in a channel that is due."""
