"""Taking past actions again, after one has been struck out or a bonus corrected. The dice fall as before."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from rules.core.dice import Dice, fair
from rules.core.errors import RuleError
from rules.core.events import Divided, Event, Joined
from rules.core.gm_actions import NextRound, Together
from rules.core.play import TIMER, Action, Precedent
from rules.core.player_actions import Choose, GiveBonuses, Join
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.core.turns import ordered
from rules.engine import Outcome, apply


class Taken(NamedTuple):
    """An action, who took it, in which round, and whom it brought into the scene.

    `serial` is the caller's own number for it, which it keeps when it is taken again.
    """

    by: int
    action: Action
    round: int
    newcomers: tuple[Joined | Divided, ...] = ()
    serial: int = 0

    @classmethod
    def of(cls, by: int, action: Action, round_: int, events: Iterable[Event]) -> "Taken":
        """A step, given what came of it."""
        return cls(by, action, round_, tuple(e for e in events if isinstance(e, Joined | Divided)))


class Replay(NamedTuple):
    """What came of taking actions again. `lapsed` are those that there was no longer room for."""

    steps: list[tuple[Taken, Outcome]]
    lapsed: list[Taken]


class ReplayError(RuleError):
    """A step that may not lapse could not be taken again."""


def replay(scene: Scene, past: Sequence[Taken], dice: Dice = fair) -> Replay:
    """Take each action again in its own round. Everyone keeps their id, and so their dice and their wounds.

    A choice that is no longer open lapses. Anything else is taken, in the next round if its own has closed
    sooner, or else `ReplayError` is raised.
    """
    newcomers = [newcomer for taken in past for newcomer in taken.newcomers]
    names = frozenset(newcomer.name.casefold() for newcomer in newcomers)
    scene, done = _reserving(scene, {newcomer.who or 0 for newcomer in newcomers}), Replay([], [])

    def take(taken: Taken, action: Action) -> None:
        nonlocal scene
        outcome = apply(scene, action, taken.by, dice, Precedent(list(taken.newcomers), names))
        done.steps.append((taken._replace(action=action, round=scene.round), outcome))
        scene = outcome.scene

    for taken in past:
        if taken.round > scene.round and not scene.over:
            take(Taken(TIMER, NextRound(), scene.round), NextRound())
        lasting = _pruned(taken.action, lambda action: action.lapses)
        if lasting != taken.action:
            with suppress(RuleError):
                if taken.round == scene.round:
                    take(taken, _in_any_order(taken.action) if ordered(scene) else taken.action)
                    continue
            done.lapsed.append(taken)
        try:
            if lasting:
                take(taken, lasting)
        except RuleError as refusal:
            raise ReplayError(str(refusal)) from None
    return done


def _reserving(scene: Scene, ids: set[int]) -> Scene:
    """The scene, with some ids kept back from whoever else comes in."""
    last = max((scene.last_id, *ids))
    spare = (*scene.spare_ids, *range(scene.last_id + 1, last + 1))
    return structs.replace(scene, last_id=last, spare_ids=tuple(who for who in spare if who not in ids))


def _pruned(action: Action, unwanted: Callable[[Action], bool]) -> Action | None:
    """What is left of an action without some of its parts. Of a newcomer's choice, that is their joining."""
    if isinstance(action, Together):
        parts = tuple(filter(None, (_pruned(part, unwanted) for part in action.parts)))
        return Together(parts) if parts or not action.parts else None
    if not unwanted(action):
        return action
    return Join(action.joining) if isinstance(action, Choose) and action.joining else None


def is_choice(action: Action) -> bool:
    """Whether an action is, or holds, a character's choice."""
    return _pruned(action, lambda part: isinstance(part, Choose)) != action


def _in_any_order(action: Action) -> Action:
    """A choice that was made in its turn stands, though one before it is struck out or moved in the order."""
    if isinstance(action, Together):
        return Together(tuple(map(_in_any_order, action.parts)))
    return structs.replace(action, out_of_turn=True) if isinstance(action, Choose) else action


def without_moves_of(scene: Scene, who: int, taken: Taken) -> Taken | None:
    """A step, less one character's choices. Their joining, and bonuses that they gave, are kept."""

    def theirs(action: Action) -> bool:
        with suppress(RuleError):
            if isinstance(action, Choose):
                chooser = scene.played_by(taken.by) if action.who is None else scene.find(action.who)
                return chooser is not None and chooser.id == who
        return False

    rest = _pruned(taken.action, theirs)
    if rest == taken.action:
        return taken
    joined = tuple(newcomer for newcomer in taken.newcomers if isinstance(newcomer, Joined))
    return taken._replace(action=rest, newcomers=joined) if rest else None


def with_bonuses_known(scene: Scene, past: Sequence[Taken], fix: GiveBonuses) -> list[Taken]:
    """The actions, with `fix` put in as early as its character is in the scene."""
    if fix.who in scene.cast:
        return [Taken(TIMER, fix, scene.round), *past]
    for at, taken in enumerate(past):
        if any(newcomer.who == fix.who for newcomer in taken.newcomers):
            # Initiative, or a save against a stench, is rolled in the very step that brings them in.
            known = _joining_with(fix, taken.action)
            if known == taken.action and taken.by in scene.gms:
                known = Together((taken.action, fix))
            return [*past[:at], taken._replace(action=known), Taken(TIMER, fix, taken.round), *past[at + 1 :]]
    return list(past)


def _joining_with(fix: GiveBonuses, action: Action) -> Action:
    match action:
        case Together(parts):
            return Together(tuple(_joining_with(fix, part) for part in parts))
        case Join(sheet):
            return structs.replace(action, sheet=sheet.knowing(fix.bonuses))
        case Choose(joining=Sheet() as sheet):
            return structs.replace(action, joining=sheet.knowing(fix.bonuses))
    return action
