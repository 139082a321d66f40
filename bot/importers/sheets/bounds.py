"""The numbers and names that a sheet may hold, wherever it came from."""

from rules.core.errors import MAX_NAME, RuleError
from rules.core.sheet import Sheet

MAX_BYTES = 2 * 1024 * 1024
MAX_CREATURES = 100
MAX_BONUSES = 120
MAX_FLAMMABLES = 20

BONUS = range(-200, 501)
SCORE = range(201)
NUMBERS = {
    "speed": range(2001),
    "fly": range(2001),
    "swim": range(2001),
    "climb": range(2001),
    "hp": range(1, 10_000),
    "hit_dice": range(501),
    "ac": range(-20, 301),
    "touch": range(-20, 301),
    "bab": range(201),
    "cmd": range(-20, 301),
}


def checked(sheet: Sheet) -> Sheet:
    """Return the sheet, or refuse one that holds more, or larger numbers, than a creature can."""
    for field, allowed in NUMBERS.items():
        _check(field.replace("_", " "), getattr(sheet, field), allowed)
    for ability, score in sheet.abilities.items():
        _check(ability.title_case, score, SCORE)
    for name in (sheet.name, *sheet.flammables, *sheet.bonuses):
        if len(name) > MAX_NAME:
            raise RuleError(f"A name can have {MAX_NAME} characters at most. Shorten “{name[:20]}…”.")
    for name, bonus in sheet.bonuses.items():
        _check(name, bonus, BONUS)
    if len(sheet.bonuses) > MAX_BONUSES:
        raise RuleError(f"A sheet holds {MAX_BONUSES} bonuses at most. Leave some skills out.")
    if len(sheet.flammables) > MAX_FLAMMABLES:
        raise RuleError(f"A sheet holds {MAX_FLAMMABLES} flammable items at most. Leave some out.")
    return sheet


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


def _check(name: str, value: int | None, allowed: range) -> None:
    if value is not None and value not in allowed:
        raise RuleError(f"{value} is out of range for {name}. Give {allowed[0]} to {allowed[-1]}.")
