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
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (channel, *place, taken.round, taken.by, now, *stored),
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
    database: Database, channel: int, head: int, *, most: int = -1, opening: int = 0, from_round: int = 0
) -> list[Step]:
    """The steps that led to `head`, oldest first: the last `most`, or those since a scene or round."""
    rows = await database.read(
        tuple[int, int | None, int, int, int, bytes, bytes],
        """
        WITH RECURSIVE line AS (
            SELECT serial, parent, opening, round, user, action, events
            FROM steps WHERE channel = ?1 AND serial = ?2 AND round >= ?4
            UNION ALL
            SELECT s.serial, s.parent, s.opening, s.round, s.user, s.action, s.events
            FROM line JOIN steps AS s ON s.channel = ?1 AND s.serial = line.parent
            WHERE s.serial >= ?3 AND s.round >= ?4
            LIMIT ?5
        )
        SELECT * FROM line ORDER BY serial
        """,
        channel,
        head,
        opening,
        from_round,
        most,
    )
    return [
        Step(Place(serial, parent, first), Taken(user, decode_action(action), round_), decode_events(events))
        for serial, parent, first, round_, user, action, events in rows
    ]
