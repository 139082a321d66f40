"""The practice table: the real bot in a Discord-like page on this machine."""
