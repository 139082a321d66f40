"""A fight as all see it."""

from msgspec import Struct

from rules.character import Character
from rules.chase.pursuit import Pursuit, Side
from rules.combat.field import Field, Roofs
from rules.combat.melee import attack_modifiers
from rules.events import Modifier
from rules.layer import LayerView
from rules.scene import Scene
from rules.turns import whose_turn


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


def view_of(scene: Scene, field: Field) -> FightView:
    """Build the view."""
    return FightView(
        {who: _fighter(scene, field, scene.cast[who]) for who in field.fighters},
        field.roofs,
        None if field.done else _opening(scene, field),
        bool(scene.latest(Pursuit)),
        max(field.resumes_after, scene.round),
        field.done,
    )


def _fighter(scene: Scene, field: Field, character: Character) -> FighterView:
    fighter, foe = field.fighters[character.id], field.nearest_foe(scene, character)
    return FighterView(
        fighter.side,
        fighter.band,
        fighter.at,
        fighter.edge if field.roof_under(character) else None,
        field.distance(character, foe) if foe else None,
        fighter.hanging,
        character.holding,
        bool(foe and field.higher(character, foe)),
    )


def _opening(scene: Scene, field: Field) -> Opening | None:
    turn = whose_turn(scene)
    if not (turn and turn.id in field.fighters and (foe := field.nearest_foe(scene, turn))):
        return None
    return Opening(
        turn.id, foe.id, field.in_reach(turn, foe), tuple(attack_modifiers(scene, field, turn, foe))
    )
