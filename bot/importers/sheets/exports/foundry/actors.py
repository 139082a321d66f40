"""Which game system an actor is from."""

from bot.importers.sheets.exports.foundry.d35e import read_d35e
from bot.importers.sheets.exports.foundry.dnd5e import read_dnd5e
from bot.importers.sheets.exports.foundry.documents import data_of
from bot.importers.sheets.exports.foundry.pf2e import read_pf2e
from bot.importers.sheets.exports.values import at, words
from bot.importers.sheets.reading import Reading
from rules.core.errors import MAX_NAME, RuleError

_READERS = {"D35E": read_d35e, "dnd5e": read_dnd5e, "pf2e": read_pf2e}


def is_actor(export: object) -> bool:
    """Whether some JSON is a Foundry actor."""
    return bool(at(data_of(export), "abilities") or at(data_of(export), "attributes"))


def read_actor(actor: object) -> Reading:
    """Read an actor of any system that stores enough."""
    system = _system(actor)
    if system not in _READERS:
        named = f"the {system[:MAX_NAME]} system" if system else "another game system"
        raise RuleError(
            f"That is a Foundry actor from {named}, and only D35E, dnd5e and pf2e store numbers "
            "that can be read. Export or copy its stat block as text instead, and paste that."
        )
    return _READERS[system](actor)


def _system(actor: object) -> str:
    """As a download names it, or else as the data's shape shows."""
    data = data_of(actor)
    if named := words(at(actor, "_stats", "systemId") or at(actor, "flags", "exportSource", "system")):
        return named
    if at(data, "attributes", "savingThrows") is not None:
        return "D35E" if at(data, "skills", "per") is None else "pf1"
    if at(data, "skills", "prc") is not None:
        return "dnd5e"
    if at(data, "saves", "fortitude") is not None or at(data, "details", "keyability") is not None:
        return "pf2e"
    return "pf1" if at(data, "skills", "per") is not None else ""
