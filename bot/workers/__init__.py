"""Heavy work, done in other processes so that no table holds up another."""
