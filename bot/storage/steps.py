"""A channel's history: every action, with its events and the scene that it left."""

from typing import NamedTuple

from bot.storage.database import Database, Statement
from rules.codec import decode_action, decode_events, decode_scene, encode
from rules.engine import Outcome
from rules.events import Event
from rules.history import Taken
from rules.scene import Scene


class Place(NamedTuple):
    """Where a step stands in the tree."""

    serial: int
    parent: int | None
    opening: int


class Step(NamedTuple):
    """A past action, and what came of it."""

    place: Place
    taken: Taken
    events: list[Event]


def save_step(channel: int, place: Place, taken: Taken, outcome: Outcome, now: float) -> Statement:
    """Store one step."""
    stored = encode(taken.action), encode(outcome.events), encode(outcome.scene)
    return Statement(
        "INSERT INTO steps VALUES (?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?)",
        (channel, *place, taken.round, taken.by, now, *stored),
    )


def undoing_to(channel: int, serial: int, back: int) -> Statement:
    """Have undo go from a step to `back`, and not to its parent."""
    return Statement("UPDATE steps SET back = ?3 WHERE channel = ?1 AND serial = ?2", (channel, serial, back))


async def undo_trail(
    database: Database, channel: int, head: int, opening: int, most: int
) -> list[tuple[int, int | None]]:
    """A scene's last steps, newest first, each with the step that undoing it returns to."""
    return await database.read(
        tuple[int, int | None],
        """
        WITH RECURSIVE trail (serial, back) AS (
            SELECT serial, coalesce(back, parent) FROM steps WHERE channel = ?1 AND serial = ?2
            UNION ALL
            SELECT s.serial, coalesce(s.back, s.parent)
            FROM trail JOIN steps AS s ON s.channel = ?1 AND s.serial = trail.back
            WHERE s.serial >= ?3
            LIMIT ?4
        )
        SELECT * FROM trail ORDER BY serial DESC
        """,
        channel,
        head,
        opening,
        most,
    )


async def load_scene(database: Database, channel: int, serial: int) -> tuple[Scene, int] | None:
    """The scene that a step left and that scene's first step, unless it has been pruned."""
    rows = await database.read(
        tuple[bytes, int],
        "SELECT scene, opening FROM steps WHERE channel = ? AND serial = ? AND scene IS NOT NULL",
        channel,
        serial,
    )
    return (decode_scene(rows[0][0]), rows[0][1]) if rows else None


async def steps_back(
    database: Database, channel: int, head: int, *, opening: int, from_round: int = 0
) -> list[Step]:
    """The steps that led to `head`, oldest first, from a scene's opening or from one of its rounds."""
    rows = await database.read(
        tuple[int, int | None, int, int, int, bytes, bytes],
        """
        WITH RECURSIVE line AS (
            SELECT serial, parent, opening, round, user, action, events
            FROM steps WHERE channel = ?1 AND serial = ?2 AND serial >= ?3 AND round >= ?4
            UNION ALL
            SELECT s.serial, s.parent, s.opening, s.round, s.user, s.action, s.events
            FROM line JOIN steps AS s ON s.channel = ?1 AND s.serial = line.parent
            WHERE s.serial >= ?3 AND s.round >= ?4
        )
        SELECT * FROM line ORDER BY serial
        """,
        channel,
        head,
        opening,
        from_round,
    )
    return [
        Step(Place(serial, parent, first), Taken(user, decode_action(action), round_), decode_events(events))
        for serial, parent, first, round_, user, action, events in rows
    ]
