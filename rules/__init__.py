"""The game itself: no Discord, no I/O, no clock and no global random state."""
