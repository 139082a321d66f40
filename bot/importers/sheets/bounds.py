"""How much one import may hold."""

from rules.core.errors import RuleError

MAX_BYTES = 2 * 1024 * 1024
MAX_CREATURES = 100


def check_size(size: int) -> None:
    """Refuse a file of more bytes than an upload may have."""
    if size > MAX_BYTES:
        raise RuleError(
            "That file is over the limit of 2 MB. Send a smaller one, or paste the part you need."
        )


def check_count(creatures: int) -> None:
    """Refuse more creatures than one import may hold."""
    if creatures > MAX_CREATURES:
        raise RuleError(f"That holds over {MAX_CREATURES} creatures. Paste only the ones that you need.")
