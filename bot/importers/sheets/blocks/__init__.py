"""Stat blocks: the SRD's lines and tables, the later 3.5 layout, one paragraph, and Pathfinder."""
