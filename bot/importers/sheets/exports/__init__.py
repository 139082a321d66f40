"""Files that character builders and virtual tabletops export."""
