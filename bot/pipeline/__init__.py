"""What every action goes through, from an interaction to a commit and its answer."""
