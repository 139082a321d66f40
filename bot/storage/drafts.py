"""Something put aside while its user is asked a question, so that the answer still works after a restart."""

from bot.storage.database import Database, Statement
from bot.timing import now
from rules.errors import RuleError

KEPT_FOR = 24 * 60 * 60


async def put_draft(database: Database, draft: int, guild: int, user: int, body: bytes) -> None:
    """Keep a draft for a day, under the id of the interaction that made it."""
    await database.commit(
        [
            Statement("DELETE FROM drafts WHERE at < ?", (now() - KEPT_FOR,)),
            Statement(
                "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", (draft, guild, user, now(), body)
            ),
        ]
    )


async def load_draft(database: Database, draft: int, user: int) -> bytes:
    """The user's draft, or a refusal."""
    rows = await database.read(tuple[bytes], "SELECT body FROM drafts WHERE id = ? AND user = ?", draft, user)
    if not rows:
        raise RuleError("That question has expired. Run the command again.")
    return rows[0][0]
