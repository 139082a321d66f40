"""Something put aside while its user is asked a question, so that the answer still works after a restart."""

from bot.options import DAY
from bot.storage.database import Database, Statement
from bot.timers.timing import now
from rules.errors import RuleError

KEPT_FOR = DAY


async def put_draft(database: Database, draft: int, guild: int, user: int, body: bytes) -> None:
    """Keep a draft for a day, under the id of the interaction that made it."""
    sql = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)"
    await database.commit([expiring_drafts(), Statement(sql, (draft, guild, user, now(), body))])


def expiring_drafts() -> Statement:
    """Drop the questions that were never answered."""
    return Statement("DELETE FROM drafts WHERE at < ?", (now() - KEPT_FOR,))


def erasing_drafts(guild: int, user: int) -> Statement:
    """Drop all that is put aside for a user on a server."""
    return Statement("DELETE FROM drafts WHERE guild = ? AND user = ?", (guild, user))


async def load_draft(database: Database, draft: int, user: int) -> bytes:
    """The user's draft, or a refusal."""
    rows = await database.read(tuple[bytes], "SELECT body FROM drafts WHERE id = ? AND user = ?", draft, user)
    if not rows:
        raise RuleError("That question has expired. Run the command again.")
    return rows[0][0]
