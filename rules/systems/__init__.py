"""Each game's skills, and which of them it rolls for each task. What is not a table is in the core."""
