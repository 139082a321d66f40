"""A fight as all see it."""

from msgspec import Struct

from rules.chase.state import ChaseState, Side
from rules.combat.melee import attack_modifiers
from rules.combat.state import FightState, Roofs
from rules.core.character import Character
from rules.core.events import Modifier
from rules.core.layer import LayerView
from rules.core.scene import Scene
from rules.core.turns import whose_turn


class FighterView(Struct, frozen=True):
    """Where a fighter is.

    Attributes:
        at: Feet along the line of their band's fight.
        edge: Feet from the edge. None off a roof, which on rooftops is in the street or in the air.
        distance: Feet to the nearest foe.
        higher: They have the high ground over that foe.
    """

    side: Side
    band: int
    at: int
    edge: int | None
    distance: int | None
    hanging: bool
    holding: bool
    higher: bool


class Opening(Struct, frozen=True):
    """What the scene gives an attack on their nearest foe, for the fighter whose turn it is."""

    who: int
    target: int
    melee: bool
    modifiers: tuple[Modifier, ...]


class FightView(LayerView, frozen=True):
    """A fight. Once it has no fighters, a chase that it interrupted resumes as `resumes_after` closes."""

    fighters: dict[int, FighterView]
    roofs: Roofs | None
    opening: Opening | None
    in_chase: bool
    resumes_after: int
    done: bool


def view_of(scene: Scene, fight: FightState) -> FightView:
    """Build the view."""
    return FightView(
        {who: _fighter(scene, fight, scene.cast[who]) for who in fight.fighters},
        fight.roofs,
        None if fight.done else _opening(scene, fight),
        bool(scene.latest(ChaseState)),
        max(fight.resumes_after, scene.round),
        fight.done,
    )


def _fighter(scene: Scene, fight: FightState, character: Character) -> FighterView:
    fighter, foe = fight.fighters[character.id], fight.nearest_foe(scene, character)
    return FighterView(
        fighter.side,
        fighter.band,
        fighter.at,
        fighter.edge if fight.roof_under(character) else None,
        fight.distance(character, foe) if foe else None,
        fighter.hanging,
        character.holding,
        bool(foe and fight.higher(character, foe)),
    )


def _opening(scene: Scene, fight: FightState) -> Opening | None:
    turn = whose_turn(scene)
    if not (turn and turn.id in fight.fighters and (foe := fight.nearest_foe(scene, turn))):
        return None
    return Opening(
        turn.id, foe.id, fight.in_reach(turn, foe), tuple(attack_modifiers(scene, fight, turn, foe))
    )
