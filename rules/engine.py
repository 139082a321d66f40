"""The only way that a scene changes."""

from typing import NamedTuple

from rules.core.dice import Dice, fair
from rules.core.events import Event
from rules.core.play import Action, Play, Precedent
from rules.core.rounds import close_round, closes_itself, open_round, settle
from rules.core.scene import Scene
from rules.registry import LAYERS
from rules.storage.codec import clone


class Outcome(NamedTuple):
    """The scene after an action, what happened, and the round as it closed if the action closed one."""

    scene: Scene
    events: list[Event]
    closed: Scene | None = None


def apply(
    scene: Scene, action: Action, by: int, dice: Dice = fair, precedent: Precedent | None = None
) -> Outcome:
    """Take a user's action. The scene passed in is left as it was, also when `RuleError` is raised."""
    play = Play(clone(scene), by, dice, LAYERS)
    play.precedent = precedent
    play.perform(action)
    for kind in LAYERS:
        if not (play.scene.over or play.scene.layer(kind)):
            kind.when_absent(play)
    settle(play)
    closed = None
    if not play.scene.over and (play.wants_close or closes_itself(play.scene)):
        close_round(play)
        if not play.scene.over:
            closed = clone(play.scene)
            open_round(play)
    return Outcome(play.scene, play.events, closed)
