"""The ready-made characters that the practice table's players start with."""

from collections.abc import Mapping

from bot.importers.sheets.typed import amend
from bot.storage.database import Database
from bot.storage.library import ItemKind, Library, SavedItem
from rules.core.sheet import Sheet

PARTY = {
    "Ann": "speed 30, hp 16, ac 16, touch 13, bab 2, str 12, dex 16, con 12, int 12, wis 10, cha 12, "
    "grapple +3, fort +2, ref +6, will +1, tumble +9, balance +8, bluff +6, spot +6",
    "Bob": "speed 20, hp 27, ac 18, touch 11, bab 3, str 16, dex 12, con 14, int 10, wis 10, cha 10, "
    "grapple +6, fort +5, ref +2, will +1, climb +2, intimidate +5, ride +5",
    "Cy": "speed 20, hp 20, ac 17, touch 10, bab 2, str 12, dex 10, con 12, int 10, wis 16, cha 14, "
    "grapple +3, fort +4, ref +1, will +6, diplomacy +8, sense motive +6, heal +8",
    "Dee": "speed 30, hp 12, ac 12, touch 12, bab 1, str 10, dex 14, con 12, int 18, wis 12, cha 10, "
    "grapple +1, fort +2, ref +3, will +4, knowledge (local) +10, search +5",
}


async def hand_out_characters(database: Database, guild: int, seats: Mapping[str, int]) -> None:
    """Save each player's character, as if they had made it themselves. `seats` gives users' ids by name."""
    for name, line in PARTY.items():
        sheet = amend(Sheet(name), f"{line}, level 3, medium, complete")
        await Library(database, guild, seats[name]).put(ItemKind.CHARACTERS, [SavedItem.of(sheet)])
