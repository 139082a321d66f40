"""Real time: the clock, durations, quiet hours, and when a channel is next due."""
