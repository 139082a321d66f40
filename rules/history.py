"""Taking past actions again, after one has been struck out or a bonus corrected. The dice fall as before."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from rules.dice import Dice, fair
from rules.engine import Outcome, apply
from rules.errors import RuleError
from rules.gm_actions import NextRound, TimeUp, Together
from rules.play import TIMER, Action
from rules.player_actions import Choose, GiveBonuses, Join
from rules.scene import Scene
from rules.sheet import Sheet
from rules.turns import ordered


class Taken(NamedTuple):
    """An action, who took it, and in which round."""

    by: int
    action: Action
    round: int


def replay(scene: Scene, past: Iterable[Taken], dice: Dice = fair) -> Iterator[tuple[Taken, Outcome]]:
    """Take each action again in its own round, dropping those that are no longer legal.

    Where a round now closes sooner, its choices lapse, but what else was done in it is done in the next.
    """
    for taken in past:
        if taken.round > scene.round and not scene.over:
            closing = Taken(TIMER, NextRound(), scene.round)
            outcome = apply(scene, closing.action, closing.by, dice)
            scene = outcome.scene
            yield closing, outcome
        if taken.round != scene.round and _is_of_its_round(taken.action):
            continue
        action = _in_any_order(taken.action) if ordered(scene) else taken.action
        with suppress(RuleError):
            outcome = apply(scene, action, taken.by, dice)
            again, scene = taken._replace(round=scene.round), outcome.scene
            yield again, outcome


def _is_of_its_round(action: Action) -> bool:
    if isinstance(action, Together):
        return any(map(_is_of_its_round, action.parts))
    return isinstance(action, Choose | NextRound | TimeUp)


def _in_any_order(action: Action) -> Action:
    """A choice that was made in its turn stands, though one before it is struck out or moved in the order."""
    if isinstance(action, Together):
        return Together(tuple(map(_in_any_order, action.parts)))
    return structs.replace(action, out_of_turn=True) if isinstance(action, Choose) else action


def without_moves_of(scene: Scene, who: int, past: Iterable[Taken]) -> list[Taken]:
    """The actions, less one character's choices. Their joining, and bonuses that they gave, are kept."""
    kept = []
    for taken in past:
        action = _less(scene, who, taken.by, taken.action)
        if action:
            kept.append(taken._replace(action=action))
    return kept


def _less(scene: Scene, who: int, by: int, action: Action) -> Action | None:
    if isinstance(action, Together):
        return Together(tuple(filter(None, (_less(scene, who, by, part) for part in action.parts))))
    if not isinstance(action, Choose):
        return action
    with suppress(RuleError):
        chooser = scene.played_by(by) if action.who is None else scene.find(action.who)
        if chooser and chooser.id == who:
            return Join(action.joining) if action.joining else None
    return action


def with_bonuses_known(scene: Scene, past: list[Taken], fix: GiveBonuses, dice: Dice = fair) -> list[Taken]:
    """The actions, with `fix` put in as early as its character is in the scene."""
    if fix.who in scene.cast:
        return [Taken(TIMER, fix, scene.round), *past]
    for at, taken in enumerate(past):
        for _, outcome in replay(scene, [taken], dice):
            scene = outcome.scene
        if isinstance(fix.who, int) and (newcomer := scene.cast.get(fix.who)):
            # Initiative, or a save against a stench, is rolled in the very step that brings them in.
            if newcomer.player == taken.by:
                taken = taken._replace(action=_joining_with(fix, taken.action))
            elif taken.by in scene.gms:
                taken = taken._replace(action=Together((taken.action, fix)))
            return [*past[:at], taken, Taken(TIMER, fix, scene.round), *past[at + 1 :]]
    return past


def _joining_with(fix: GiveBonuses, action: Action) -> Action:
    match action:
        case Together(parts):
            return Together(tuple(_joining_with(fix, part) for part in parts))
        case Join(sheet):
            return structs.replace(action, sheet=sheet.knowing(fix.bonuses))
        case Choose(joining=Sheet() as sheet):
            return structs.replace(action, joining=sheet.knowing(fix.bonuses))
    return action
