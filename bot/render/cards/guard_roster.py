"""A guard roster, as its GM reads it."""

from collections.abc import Iterator

from bot.importers.rosters.columns import shift_words
from bot.importers.rosters.duties import duty_words
from bot.render.text import plain, signed
from rules.core.names import same_name
from rules.core.sheet import System
from rules.core.terms import Terms
from rules.guards.roster import Guard, Roster
from rules.guards.sneaking import senses_in
from rules.guards.state import sheet_of


def roster_lines(roster: Roster, system: System) -> Iterator[str]:
    """The roster for the GM to read, with the numbers that each guard will roll."""
    for guard in roster.guards:
        yield f"**{plain(guard.name)}**{f' ×{guard.count}' * (guard.count > 1)} · {_senses(guard, system)}"
        for shift, duty in zip(roster.shifts, guard.duties, strict=True):
            if duty:
                yield f"- {shift_words(shift)}: {plain(duty_words(duty))}"


def _senses(guard: Guard, system: System) -> str:
    sheet = sheet_of(guard, system)
    senses = ", ".join(f"{Terms(system).name(s)} {signed(sheet.bonus(s) or 0)}" for s in senses_in(system))
    if guard.sheet is None:
        return f"{senses} (no such creature: see /npc)" if guard.creature or not sheet.bonuses else senses
    same = same_name(guard.sheet.name, guard.name)
    return senses if same else f"{senses} (as {plain(guard.sheet.name)})"
