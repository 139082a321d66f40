"""Creatures' sheets from typed lines, pasted stat blocks and exported files."""
