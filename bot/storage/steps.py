"""A channel's history: every action, with its events and the scene that it left."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import json, structs

from bot.storage.database import Database, Statement
from rules.core.events import Event
from rules.core.journal import Journal
from rules.core.scene import Scene
from rules.engine import Outcome
from rules.history import Taken
from rules.storage.codec import ACTIONS, EVENTS, JOURNALS, SCENES

JOURNAL_EVERY = 50
"""A journal can be many times the size of its scene, so only one step in this many holds it."""

_NO_JOURNAL = Journal()


class Place(NamedTuple):
    """Where a step stands in the tree."""

    serial: int
    parent: int | None
    opening: int


class Twin(NamedTuple):
    """The other half of a move between two channels."""

    channel: int
    serial: int


class Step(NamedTuple):
    """A past action, and what came of it."""

    place: Place
    taken: Taken
    events: Sequence[Event]
    twin: Twin | None
    sheet_change: bytes | None


class NewStep(NamedTuple):
    """A step to store. Undo goes from it to `back`, if that is given, and not to its parent."""

    place: Place
    taken: Taken
    outcome: Outcome
    with_journal: bool
    back: int | None = None
    twin: Twin | None = None
    sheet_change: bytes | None = None


class Landmark(NamedTuple):
    """What undo and redo must know of a step that they pass. `back` is where undoing it returns to."""

    serial: int
    back: int | None
    user: int
    twin: Twin | None
    sheet_change: bytes | None


def save_step(channel: int, step: NewStep, now: float) -> Statement:
    """Store one step."""
    (serial, parent, opening), taken, (scene, events, _) = step.place, step.taken, step.outcome
    return Statement(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(channel, serial, parent, step.back, opening, taken.round, taken.by, now),
            ACTIONS.encode(taken.action),
            EVENTS.encode(events),
            SCENES.encode(structs.replace(scene, journal=_NO_JOURNAL)),
            JOURNALS.encode(scene.journal) if step.with_journal else None,
            step.sheet_change,
            *(step.twin or (None, None)),
        ),
    )


def _twin(channel: int | None, serial: int | None) -> Twin | None:
    return Twin(channel, serial) if channel and serial else None


async def landmarks(database: Database, channel: int, serials: Sequence[int]) -> list[Landmark]:
    """Those of some steps that are still stored, in the order given."""
    rows = await database.read(
        tuple[int, int | None, int, int | None, int | None, bytes | None],
        """
        SELECT serial, coalesce(back, s.parent), user, twin_channel, twin_serial, sheet_change
        FROM json_each(?2) AS wanted CROSS JOIN steps AS s ON channel = ?1 AND serial = wanted.value
        ORDER BY wanted.key
        """,
        channel,
        json.encode(serials).decode(),
    )
    return [Landmark(*row[:3], _twin(*row[3:5]), row[5]) for row in rows]


async def undo_trail(database: Database, channel: int, head: int, opening: int, most: int) -> list[Landmark]:
    """A scene's last steps, newest first."""
    rows = await database.read(
        tuple[int],
        """
        WITH RECURSIVE trail (serial, back) AS (
            SELECT serial, coalesce(back, parent) FROM steps WHERE channel = ?1 AND serial = ?2
            UNION ALL
            SELECT s.serial, coalesce(s.back, s.parent)
            FROM trail JOIN steps AS s ON s.channel = ?1 AND s.serial = trail.back
            WHERE s.serial >= ?3
            LIMIT ?4
        )
        SELECT serial FROM trail ORDER BY serial DESC
        """,
        channel,
        head,
        opening,
        most,
    )
    return await landmarks(database, channel, [serial for (serial,) in rows])


async def load_scene(database: Database, channel: int, serial: int) -> tuple[Scene, int] | None:
    """The scene that a step left and that scene's first step, unless it has been pruned."""
    rows = await database.read(
        tuple[bytes | None, int, bytes | None, bytes],
        """
        WITH RECURSIVE line AS (
            SELECT serial, parent, scene, opening, journal, events
            FROM steps WHERE channel = ?1 AND serial = ?2 AND scene IS NOT NULL
            UNION ALL
            SELECT s.serial, s.parent, NULL, s.opening, s.journal, s.events
            FROM line JOIN steps AS s ON s.channel = ?1 AND s.serial = line.parent
            WHERE line.journal IS NULL
        )
        SELECT scene, opening, journal, events FROM line ORDER BY serial
        """,
        channel,
        serial,
    )
    if not rows:
        return None
    scene, (_, opening, journal, _) = SCENES.decode(rows[-1][0] or b""), rows[0]
    if journal:
        scene.journal = JOURNALS.decode(journal)
    for *_, events in rows[1:]:
        for event in EVENTS.decode(events):
            scene.journal.record(event)
    return scene, opening


async def steps_back(
    database: Database, channel: int, head: int, *, opening: int, from_round: int = 0
) -> list[Step]:
    """The steps that led to `head`, oldest first, from a scene's opening or from one of its rounds."""
    rows = await database.read(
        tuple[int, int | None, int, int, int, bytes, bytes, int | None, int | None, bytes | None],
        """
        WITH RECURSIVE line (serial, parent) AS (
            SELECT serial, parent FROM steps
            WHERE channel = ?1 AND serial = ?2 AND serial >= ?3 AND round >= ?4
            UNION ALL
            SELECT s.serial, s.parent FROM line JOIN steps AS s ON s.channel = ?1 AND s.serial = line.parent
            WHERE s.serial >= ?3 AND s.round >= ?4
        )
        SELECT s.serial, s.parent, opening, round, user, action, events,
            twin_channel, twin_serial, sheet_change
        FROM line CROSS JOIN steps AS s ON s.channel = ?1 AND s.serial = line.serial ORDER BY s.serial
        """,
        channel,
        head,
        opening,
        from_round,
    )
    steps = []
    for serial, parent, first, round_, user, action, stored, channel_, twin_serial, sheet_change in rows:
        events = EVENTS.decode(stored)
        taken = Taken.of(user, ACTIONS.decode(action), round_, events)._replace(serial=serial)
        steps.append(
            Step(Place(serial, parent, first), taken, events, _twin(channel_, twin_serial), sheet_change)
        )
    return steps
