"""What every scene has, whatever its layers: the cast, where they are, dice, checks, harm and rounds."""
