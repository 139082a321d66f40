"""What Foundry's actors and items have in common, whatever the game system."""

from bot.importers.sheets.exports.values import at, entries
from rules.core.sheet import Size

SIZES = dict(zip(("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"), Size, strict=True))


def data_of(document: object) -> object:
    """A document's game data, which Foundry kept under "data" before version 10."""
    data = at(document, "system")
    return data if isinstance(data, dict) else at(document, "data")


def items_of(actor: object, kind: str) -> list[object]:
    """The actor's items of one type."""
    return [item for item in entries(at(actor, "items")) if at(item, "type") == kind]
