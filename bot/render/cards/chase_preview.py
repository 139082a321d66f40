"""What was read from a pasted chase, before it is started or saved."""

from discord import ButtonStyle

from bot.importers.chases.reading import ChaseReading
from bot.render.cards.screens import paged
from bot.render.components import MENU_LENGTH, Button, Menu, Option, Row, Screen, address
from bot.render.text import clip, plain
from bot.render.words.authored import HOW_IT_WORKS, ways_in_words
from rules.chase.authored.course import Obstacle, Procedure
from rules.core.sides import Side

_LONGEST_DESCRIPTION = 90
_LONGEST_LINE = 600
_FIX_MENUS = 2
_UPHILL = (
    "-# At a point for each player, pursuers seldom gain on a quarry. For a closer chase, add “| points 2” "
    "to the obstacles, or play it as cards."
)


def _obstacle_line(nth: int, obstacle: Obstacle, procedure: Procedure) -> str:
    number = f"{nth}."
    if procedure is Procedure.TABLE and obstacle.faces:
        number = f"🎲 {'–'.join(map(str, dict.fromkeys(obstacle.faces)))}"
    parts = [f"{number} **{plain(obstacle.name)}**", ways_in_words(obstacle) or "no check"]
    if obstacle.points and procedure is Procedure.POINTS:
        parts.append(f"{obstacle.points} point{'s' * (obstacle.points > 1)}")
    if obstacle.text:
        parts.append(f"*{plain(clip(obstacle.text, _LONGEST_DESCRIPTION))}*")
    return clip(" · ".join(parts), _LONGEST_LINE)


def _lines(reading: ChaseReading, procedure: Procedure, party: Side) -> list[str]:
    obstacles = reading.course.obstacles
    count = f"{len(obstacles)} obstacle{'s' * (len(obstacles) != 1)}"
    notes = [f"{'❌' if n.fatal else '⚠️'} Line {n.line}: {plain(n.text)}" for n in reading.notes]
    faults = sum(note.fatal for note in reading.notes)
    told = (
        f"⚠️ {len(notes)} note{'s' * (len(notes) > 1)} to check, after the list" if notes else "all of it read"
    )
    told = f"❌ {faults} to fix first" if faults else told
    uphill = (procedure, party) == (Procedure.POINTS, Side.PURSUING) and not any(o.points for o in obstacles)
    cast = [
        f"{key}: {plain(reading.headers[key])}"
        for key in ("quarry", "pursuers", "lead", "hazard", "system")
        if key in reading.headers
    ]
    return [
        f"**{plain(reading.headers.get('title', 'Your chase'))}** · {count} · {told}",
        f"-# {HOW_IT_WORKS[procedure]} {' · '.join([f'The party is {party}', *cast])}",
        *([f"*{plain(hook)}*"] if (hook := reading.headers.get("hook")) else []),
        *[_UPHILL] * uphill,
        *notes[:faults],
        *(_obstacle_line(nth, obstacle, procedure) for nth, obstacle in enumerate(obstacles, 1)),
        *notes[faults:],
    ]


def _fixes(reading: ChaseReading) -> list[Option]:
    """Lines with a fault come first, and then each obstacle and each other line with a note."""
    named = dict(zip(reading.spans, (obstacle.name for obstacle in reading.course.obstacles), strict=True))
    noted = {}
    for note in reversed(reading.notes):
        noted[next((s for s in named if s[0] <= note.line <= s[1]), (note.line, note.line))] = note
    spans = sorted({*named, *noted}, key=lambda span: (span not in noted or not noted[span].fatal, span))
    return [
        Option(
            f"Line {span[0]}" + (f": {named[span]}" if span in named else ""),
            address(str(span[0]), span[1]),
            noted[span].text if span in noted else "",
        )
        for span in spans
    ]


def chase_preview(
    reading: ChaseReading, draft: int, procedure: Procedure, party: Side, page: int, *, in_play: bool
) -> Screen:
    """A page of the reading, over the means to change it, start it or save it.

    Where a chase of the GM's own is `in_play`, this one can only take its place.
    """
    here = (draft, procedure, party)
    text, turning = paged(_lines(reading, procedure, party), page, "build-page", *here)
    fixes = _fixes(reading)
    choices = [
        Button(f"{'✓ ' * (each is procedure)}{each.capitalize()}", address("build-as", draft, each, party))
        for each in Procedure
    ]
    side = "The party flees" if party is Side.PURSUING else "The party pursues"
    choices.append(Button(f"{side} instead", address("build-as", draft, procedure, party.other)))
    ending = [
        Button("Use in this chase", address("build-revise", draft), ButtonStyle.success)
        if in_play
        else Button("Start", address("build-start", *here), ButtonStyle.success),
        Button("Save", address("build-save", *here)),
        Button("Download", address("build-download", *here)),
    ]
    faulty = any(note.fatal for note in reading.notes)
    tools = [Button("Fix by line number…", address("build-line", *here)), *turning]
    menus: list[Row] = [
        Menu("Fix a line" + " further on" * bool(at), address("build-fix", *here, at), fixes[at:])
        for at in range(0, len(fixes), MENU_LENGTH)[:_FIX_MENUS]
    ]
    return Screen(text, [[] if in_play else choices, *menus, tools, [] if faulty else ending])
