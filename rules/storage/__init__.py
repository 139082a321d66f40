"""The stored form of the game, and the upgrades that bring older forms up to it."""
