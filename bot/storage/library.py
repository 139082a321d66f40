"""A user's saved characters and creatures, on one server."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import msgpack, structs

from bot.sheets.bestiary import BESTIARY
from bot.storage.database import Database, Statement
from rules.cast import clean_name
from rules.sheet import Sheet

_sheets = msgpack.Decoder(Sheet)
_OWNED = "guild = ?1 AND user = ?2 AND shelf = ?3"


class Shelf(StrEnum):
    """The kinds of thing that a user saves."""

    CHARACTERS = "character"
    CREATURES = "creature"
    SCENES = "scene"


class Library:
    """What one user has saved on one server."""

    def __init__(self, database: Database, guild: int, user: int) -> None:
        self._database = database
        self._owner = (guild, user)

    async def sheet(self, shelf: Shelf, name: str) -> Sheet | None:
        """The sheet saved under a name."""
        sql = f"SELECT body FROM library WHERE {_OWNED} AND key = ?4"
        rows = await self._database.read(tuple[bytes], sql, *self._owner, shelf, name.casefold())
        return _sheets.decode(rows[0][0]) if rows else None

    async def character(self) -> Sheet | None:
        """The character that the user joins scenes as."""
        sql = f"SELECT body FROM library WHERE {_OWNED} ORDER BY used DESC LIMIT 1"
        rows = await self._database.read(tuple[bytes], sql, *self._owner, Shelf.CHARACTERS)
        return _sheets.decode(rows[0][0]) if rows else None

    async def creature(self, typed: str) -> Sheet:
        """The NPC that a GM means by a name: their own, a built-in one, or else a blank sheet."""
        name = clean_name(typed)
        return await self.sheet(Shelf.CREATURES, name) or BESTIARY.get(name.casefold()) or Sheet(name)

    async def creature_names(self, typed: str) -> list[str]:
        """Names to suggest for an NPC."""
        sql = f"SELECT name FROM library WHERE {_OWNED} AND instr(key, ?4) ORDER BY key LIMIT 25"
        own = await self._database.read(tuple[str], sql, *self._owner, Shelf.CREATURES, typed.casefold())
        built_in = (sheet.name for key, sheet in BESTIARY.items() if typed.casefold() in key)
        return list(dict.fromkeys([*(name for (name,) in own), *built_in]))

    async def remember(self, sheet: Sheet, bonuses: Mapping[str, int]) -> list[Statement]:
        """What to commit so that bonuses given in a scene are on the saved character too."""
        saved = await self.sheet(Shelf.CHARACTERS, sheet.name) or sheet
        body = msgpack.encode(structs.replace(saved, bonuses={**saved.bonuses, **bonuses}))
        sql = "INSERT INTO library VALUES (?, ?, ?, ?, ?, 0, ?6) ON CONFLICT DO UPDATE SET body = ?6"
        return [Statement(sql, (*self._owner, Shelf.CHARACTERS, saved.name.casefold(), saved.name, body))]
