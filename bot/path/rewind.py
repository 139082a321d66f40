"""Undo, redo and rescoring: the changes that go back into a channel's history."""

from secrets import token_bytes

from msgspec import DecodeError, structs

from bot.path.change import Change
from bot.storage.steps import Step, load_scene, steps_back, undo_trail, undoing_to
from bot.ui.text import listing, mention, plain, signed
from rules.errors import RuleError
from rules.events import Audience, Corrected, Learned, Rolled
from rules.gm_actions import Reseed
from rules.history import Taken, replay, with_bonuses_known, without_moves_of
from rules.play import Action
from rules.player_actions import GiveBonuses

SEED_BYTES = 16


def new_seed() -> bytes:
    """A scene's secret."""
    return token_bytes(SEED_BYTES)


async def _go_to(change: Change, serial: int | None) -> None:
    table = change.table
    try:
        found = await load_scene(table.bot.database, table.channel, serial or 0)
    except DecodeError:
        raise RuleError("That step is damaged and cannot be read. Undo more steps at once.") from None
    if found is None:
        raise RuleError("There is nothing that far back to return to. /scene end ends the scene.")
    change.rewind(serial or 0, *found)


async def _since_round(change: Change, round_: int) -> list[Step]:
    """The committed steps since a round began, less the one that opened the scene."""
    table, record = change.table, change.table.record
    return await steps_back(
        table.bot.database, table.channel, record.head, opening=record.opening + 1, from_round=round_
    )


def _announce(change: Change, deed: str, redo: tuple[int, ...]) -> None:
    notice = f"↩️ {mention(change.by)} {deed}."
    change.record = structs.replace(change.record, notice=notice, epoch=change.record.epoch + 1, redo=redo)
    change.announce = True
    change.restart_clock()


def _steps(count: int) -> str:
    return "the last step" if count == 1 else f"{count} steps"


async def undo(change: Change, count: int = 1, who: str | None = None, *, new_dice: bool = False) -> None:
    """Take back whole steps, or one character's choices of this round."""
    if change.before:  # Where the scene cannot be read, its GM is the GM of the one returned to.
        change.scene.require_gm(change.by)
    record = change.record
    if who is None:
        left = await _take_back(change, count)
        deed = f"undid {_steps(len(left))}"
        if not change.before:
            change.scene.require_gm(change.by)
    else:
        deed, left = await _strike_out(change, who), (record.head,)
    if new_dice:
        change.take(Reseed(new_seed()), by=change.scene.gms[0])  # The undo may have unmade its user a GM.
        change.events = []
    _announce(change, deed + (", with new dice" if new_dice else ""), (*record.redo, *left))


async def _take_back(change: Change, count: int) -> tuple[int, ...]:
    """Undo steps, and return them. Undoing the start brings back another scene, so it is done alone."""
    table, record = change.table, change.record
    trail = await undo_trail(table.bot.database, table.channel, record.head, record.opening, count)
    trail = [(serial, back) for serial, back in trail if serial != record.opening] or trail
    await _go_to(change, trail[-1][1] if trail else None)
    return tuple(serial for serial, _ in trail)


async def _strike_out(change: Change, who: str) -> str:
    scene = change.scene
    character = scene.find(who)
    steps = await _since_round(change, scene.round)
    kept = [without_moves_of(scene, character.id, [step.taken]) for step in steps]
    at = next((at for at, step in enumerate(steps) if kept[at] != [step.taken]), None)
    if at is None:
        raise RuleError(
            f"{character.name} has chosen nothing this round. /scene undo takes back whole steps."
        )
    await _go_to(change, steps[at].place.parent)
    change.extend(
        replay(change.scene, (taken for left in kept[at:] for taken in left), change.table.bot.dice)
    )
    change.events = []
    return f"took back {plain(character.name)}'s action"


async def redo(change: Change, count: int = 1) -> None:
    """Put back what was undone. A GM who has undone the start of their own scene may return to it."""
    stack, opening, left = change.record.redo, change.record.opening, change.scene
    if not stack:
        change.scene.require_gm(change.by)
        raise RuleError("There is nothing to redo. Anything done after an undo takes its place.")
    count = min(count, len(stack))
    await _go_to(change, stack[-count])
    if change.record.opening == opening or change.by not in change.scene.gms:
        left.require_gm(change.by)
    _announce(change, f"redid {_steps(count)}", stack[:-count])


async def rescore(change: Change, action: Action) -> None:
    """If the action just taken gave a bonus that was assumed this round or last, score those dice again."""
    fixes = [event for event in change.events if isinstance(event, Corrected) and event.bonus]
    if not (fixes and change.before and change.record.opening == change.table.record.opening):
        return
    who, bonuses = fixes[0].who, {fix.stat: fix.bonus for fix in fixes}
    steps = await _since_round(change, change.before.round - 1)
    rolls = [
        (at, event)
        for at, step in enumerate(steps)
        for event in step.events
        if isinstance(event, Rolled) and event.assumed and event.who == who and event.stat in bonuses
    ]
    if not rolls:
        return
    this = Taken(change.by, action, change.before.round)
    await _replay(change, steps[rolls[0][0] :], this, GiveBonuses(bonuses, who))
    if any(roll.audience is Audience.ALL for _, roll in rolls):  # Or the card would tell of a secret roll.
        what = listing(f"{stat.title_case} {signed(bonus)}" for stat, bonus in bonuses.items())
        name = plain(change.before.cast[who or 0].name)
        change.record = structs.replace(change.record, notice=f"↩️ Rescored {name}'s dice with {what}.")


async def _replay(change: Change, steps: list[Step], this: Taken, fix: GiveBonuses) -> None:
    """Take the steps and this action again, as if the bonuses had been known. One undo takes it all back."""
    table, given = change.table, change.events
    await _go_to(change, steps[0].place.parent)
    past = with_bonuses_known(change.scene, [*(step.taken for step in steps), this], fix, table.bot.dice)
    change.extend(replay(change.scene, past, table.bot.dice))
    change.events += [event for event in given if isinstance(event, Learned | Corrected)]
    if change.statements:
        change.statements.append(undoing_to(table.channel, change.record.head, table.record.head))
