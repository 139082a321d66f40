"""Which of a fight's choices a fighter has now, and which they take if nobody decides."""

from collections.abc import Iterator

from msgspec import structs

from rules.character import Character
from rules.chase.pursuit import Pursuit, Side
from rules.choices import Instinct, Offer
from rules.combat import melee, moves, roofs
from rules.combat.field import Field
from rules.movement import vehicle_of
from rules.scene import Scene


def main_offers(scene: Scene, field: Field, character: Character) -> Iterator[Offer]:
    """A fighter's choices against their nearest foe."""
    if field.fighters[character.id].hanging:
        yield roofs.pulling_up(field)
        return
    foe = field.nearest_foe(scene, character)
    yield melee.attack(field, foe)
    if foe and character.grappling is not None:
        yield from melee.grapple_offers(scene, field, character, foe)
    if not character.mobile:
        return
    side = field.fighters[character.id].side if scene.layer(Pursuit) else None
    if foe:
        yield melee.tackle(scene, field, character, foe, Instinct.TACKLE if side is Side.PURSUING else None)
        yield melee.rush(scene, field, character, foe)
    if not vehicle_of(scene, character):
        yield from _ways(scene, field, character, foe, flees=side is Side.FLEEING)


def _ways(
    scene: Scene, field: Field, character: Character, foe: Character | None, *, flees: bool
) -> Iterator[Offer]:
    """By default a chase's quarry gets away, and everyone else closes in."""
    closing, fleeing = (None, Instinct.RUN) if flees else (Instinct.RUN, None)
    after_them = bool(foe and not flees and not field.same_footing(character, foe))
    if _must_climb(field, character, foe, flees=flees):
        yield from roofs.climb(field, character, closing)
    way = _onward(field, character, foe, flees=flees)
    usual = flees or (after_them and bool(foe and foe.height))
    yield from roofs.leap(scene, field, character, way, "next-roof", "Next roof", usual=usual)
    if foe:
        yield from moves.toward(scene, field, character, foe, closing)
    yield from moves.away(scene, field, character, foe, fleeing)
    yield from moves.up(scene, field, character)


def _must_climb(field: Field, character: Character, foe: Character | None, *, flees: bool) -> bool:
    """Whether the way to a foe is up or down a wall."""
    return bool(foe and not flees and foe.height != character.height)


def _onward(field: Field, character: Character, foe: Character | None, *, flees: bool) -> int:
    """The way of the next roof: after a foe who has left this one, and otherwise away."""
    way = field.way_from(character, foe)
    return -way if foe and not flees and not field.same_footing(character, foe) else way


def more_offers(scene: Scene, field: Field, character: Character) -> Iterator[Offer]:
    """A fighter's rarer moves, and their choices against anyone by name."""
    if field.fighters[character.id].hanging:
        return
    foe = field.nearest_foe(scene, character)
    if foe and character.grappling is not None:
        yield from melee.wrestling_offers(scene, field, character, foe)
    if character.mobile and not vehicle_of(scene, character):
        flees = field.fighters[character.id].side is Side.FLEEING and bool(scene.layer(Pursuit))
        way = -_onward(field, character, foe, flees=flees)
        yield from roofs.leap(scene, field, character, way, "next-roof.back", "Roof behind")
        yield from moves.down(scene, field, character)
        yield from () if _must_climb(field, character, foe, flees=flees) else roofs.climb(field, character)
    for other in field.others(scene, character):
        for offer in _against(scene, field, character, other):
            key, label = f"{offer.key}.{other.id}", f"{offer.label}: {other.name}"
            yield structs.replace(offer, key=key, label=label, menu="Pick a target", test=None, odds=None)


def _against(scene: Scene, field: Field, character: Character, other: Character) -> Iterator[Offer]:
    yield melee.attack(field, other)
    if character.mobile:
        yield melee.tackle(scene, field, character, other)
        yield melee.rush(scene, field, character, other)
        if not vehicle_of(scene, character):
            yield from moves.toward(scene, field, character, other)
            yield from moves.away(scene, field, character, other)
