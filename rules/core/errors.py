"""The one error that the game raises, and the limits that it keeps."""

MAX_CHARACTERS = 100
MAX_ROUNDS = 1000
MAX_NAME = 60


class RuleError(Exception):
    """A refusal. Its text is plain, names the cause and the next step, and is safe to show to who asked."""
