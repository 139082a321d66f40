"""A server's own defaults."""

from msgspec import Struct

from bot.storage.database import Database, Statement
from rules.core.scene import SettingValue
from rules.storage.blobs import Codec
from rules.storage.data import Kind


class Defaults(Struct, frozen=True, omit_defaults=True):
    """The settings that a server's new scenes start with, and the role that may take a scene over."""

    settings: dict[str, SettingValue] = {}
    gm_role: int | None = None


DEFAULTS: Codec[Defaults] = Codec(Kind.DEFAULTS, Defaults)


async def load_defaults(database: Database, guild: int) -> Defaults:
    """The server's defaults."""
    rows = await database.read(tuple[bytes], "SELECT defaults FROM servers WHERE id = ?", guild)
    return DEFAULTS.decode(rows[0][0]) if rows else Defaults()


def save_defaults(guild: int, defaults: Defaults) -> Statement:
    """Store the server's defaults."""
    return Statement("INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild, DEFAULTS.encode(defaults)))
