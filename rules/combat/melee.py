"""Attacks, which the table resolves; and tackles, grapples and bull rushes, which are rolled here."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from rules import grapple
from rules.cast import divide
from rules.character import Character, Flight
from rules.checks import bonus_for, chance_against, contest
from rules.choices import Entry, Instinct, Offer, Test
from rules.combat.events import Attacked, Heading, Shoved
from rules.combat.field import RIDGE, SQUARE, Field
from rules.combat.moves import approach
from rules.combat.roofs import force_down
from rules.events import Modifier
from rules.movement import speed, vehicle_of
from rules.play import Play
from rules.scene import Scene
from rules.sheet import Stat

PRONE = Modifier("prone", -4)
SHORTEST_CHARGE = 10
MARGIN_PER_SQUARE = 5

_STRIKE = Test(grapple.TOUCH, (Stat.MELEE,), 0)
_SHOVE = Test("bull rush", (Stat.STRENGTH,), 0)
_WRESTLING = {
    Heading.DOWN: "Wrestle to edge",
    Heading.UP: "Wrestle from edge",
    Heading.TOWARD: "Drag back",
    Heading.AWAY: "Force on",
}


def attack_modifiers(scene: Scene, field: Field, attacker: Character, target: Character) -> list[Modifier]:
    """What the scene adds to an attack: in melee on a target within reach, and otherwise at range."""
    melee = field.in_reach(attacker, target)
    if melee:
        found = list(bonus_for(scene, attacker, _STRIKE).modifiers[1:])
    else:
        others = (layer for layer in scene.active if layer is not field)
        found = [m for layer in others for m in layer.modifiers(scene, attacker, Stat.MELEE, _STRIKE.purpose)]
    found += grapple.exposure(scene, attacker, target)
    if target.prone:
        found.append(Modifier("prone target", -grapple.PRONE_AC if melee else grapple.PRONE_AC))
    return found


def attack(field: Field, target: Character | None) -> Offer:
    """Spending the turn on something that the table resolves."""
    note = "Roll it at the table. This ends your turn, and gives the scene's modifiers."
    return Offer("attack", "Attack or cast", partial(_attack, field, target), note=note)


def _attack(field: Field, target: Character | None, play: Play, attacker: Character, entry: Entry) -> None:
    aim = field.fighters[attacker.id].aim = target.id if target else None
    modifiers = attack_modifiers(play.scene, field, attacker, target) if target else ()
    play.emit(Attacked(aim, tuple(modifiers), who=attacker.id))


def _why_no_contact(scene: Scene, field: Field, attacker: Character, target: Character) -> str:
    """Why the attacker can neither reach the target nor charge it, or nothing."""
    vehicle = vehicle_of(scene, attacker)
    if vehicle != vehicle_of(scene, target):
        return f"One of {attacker.name} and {target.name} is on a moving vehicle, and the other is not."
    if target.flight is Flight.HIGH and attacker.flight is Flight.GROUND:
        return f"{target.name} flies high, where only a flyer can follow."
    if field.in_reach(attacker, target):
        return ""
    if not field.same_footing(attacker, target):
        return f"{target.name} is a leap or a climb away."
    feet, most = field.distance(attacker, target), 2 * speed(scene, attacker)
    if field.fighters[attacker.id].moved or not SHORTEST_CHARGE <= feet <= most:
        charge = f"A charge takes the whole turn, and covers {SHORTEST_CHARGE} to {most} ft."
        return f"{target.name} is {feet} ft away. {charge}"
    return ""


def _come_to_grips(
    play: Play, field: Field, attacker: Character, target: Character
) -> tuple[Character, Character]:
    """Close with the target. Of a squad, one goes in, or is singled out."""
    attacker.acted = True
    attacker, target = divide(play, attacker, 1), divide(play, target, 1)
    field.fighters[attacker.id].aim = target.id
    if not field.in_reach(attacker, target):
        approach(field, attacker, target, field.distance(attacker, target))
    return attacker, target


def tackle(
    scene: Scene, field: Field, attacker: Character, target: Character, instinct: Instinct | None = None
) -> Offer:
    """Taking hold of a foe: a grapple within reach, or a tackle at the end of a charge."""
    charging = not field.in_reach(attacker, target)
    return Offer(
        "tackle",
        "Tackle" if charging else "Grapple",
        partial(_tackle, field, target, charging),
        instinct=instinct,
        test=grapple.GRAPPLE,
        odds=partial(grapple.grab_chance, scene, attacker, target, charging=charging),
        note=("Charge, for a touch attack at +2" if charging else "A touch attack")
        + ", then grapple checks.",
        barred=(f"{target.name} is in a grapple already." if target.grappling is not None else "")
        or grapple.out_of_reach(attacker, target)
        or _why_no_contact(scene, field, attacker, target),
    )


def _tackle(
    field: Field, target: Character, charging: bool, play: Play, attacker: Character, entry: Entry
) -> None:
    attacker, target = _come_to_grips(play, field, attacker, target)
    if grapple.grab(play, attacker, target, entry, charging=charging):
        grapple.hold(play, attacker, target)


def rush(scene: Scene, field: Field, attacker: Character, target: Character) -> Offer:
    """A bull rush, with a charge if the target is out of reach."""
    charge = () if field.in_reach(attacker, target) else (grapple.CHARGE,)
    ours = structs.replace(_SHOVE, modifiers=grapple.heft(attacker, braced=False) + charge)
    theirs = structs.replace(_SHOVE, modifiers=grapple.heft(target, braced=True))

    too_big = target.sheet.bulk.steps - attacker.sheet.bulk.steps >= grapple.TOO_BIG_STEPS
    barred = _why_no_contact(scene, field, attacker, target)
    if too_big:
        barred = f"{target.name} is two or more sizes larger, and cannot be pushed."
    note = f"Opposed Strength. Win to push {SQUARE} ft, and {SQUARE} more per {MARGIN_PER_SQUARE} you win by."
    if field.roof_under(target):
        note += f" The edge is {field.fighters[target.id].edge} ft behind them."
    return Offer(
        "rush",
        "Bull rush",
        partial(_rush, field, target, ours, theirs),
        test=ours,
        odds=partial(chance_against, scene, (attacker, ours), (target, theirs)),
        note=note,
        barred=barred,
    )


def _rush(
    field: Field, target: Character, ours: Test, theirs: Test, play: Play, attacker: Character, entry: Entry
) -> None:
    way = -field.way_from(attacker, target)
    run_up = 0 if field.in_reach(attacker, target) else field.distance(attacker, target)
    spare = min(speed(play.scene, attacker), 2 * speed(play.scene, attacker) - run_up)
    attacker, target = _come_to_grips(play, field, attacker, target)
    won, margin = contest(play, (attacker, ours), (target, theirs), entry)
    if not won:
        field.shift(attacker, -way, SQUARE)
        return
    followed = SQUARE * min(margin // MARGIN_PER_SQUARE, spare // SQUARE)
    grapple.release(play.scene, target)
    if field.roof_under(target):
        pusher = field.fighters[attacker.id]
        pusher.edge = max(0, min(pusher.edge, field.fighters[target.id].edge - followed))
        _push_down(play, field, attacker, target, SQUARE + followed)
    else:
        field.shift(attacker, way, followed)
        field.shift(target, way, SQUARE + followed)
        play.emit(Shoved(SQUARE + followed, attacker.id, who=target.id))


def _push_down(play: Play, field: Field, attacker: Character, target: Character, feet: int) -> None:
    """Announce a push toward the edge, and make it."""
    play.emit(Shoved(feet, attacker.id, who=target.id))
    force_down(play, field, target, feet)


def grapple_offers(scene: Scene, field: Field, character: Character, rival: Character) -> Iterator[Offer]:
    """The main choices of someone in a grapple."""
    yield grapple.parting(scene, character, rival)
    if vehicle_of(scene, rival):
        yield _wrestling(scene, field, character, rival, Heading.AWAY, "wrestle", "Wrestle off")
    else:
        heading = Heading.DOWN if field.roof_under(rival) else Heading.TOWARD
        yield _wrestling(scene, field, character, rival, heading, "wrestle", _WRESTLING[heading])


def wrestling_offers(scene: Scene, field: Field, character: Character, rival: Character) -> Iterator[Offer]:
    """Moving an opponent in each of the ways that there are."""
    for heading, label in _WRESTLING.items():
        if field.roof_under(rival) or heading in (Heading.TOWARD, Heading.AWAY):
            yield _wrestling(scene, field, character, rival, heading, f"wrestle.{heading}", label, "Wrestle")


def _wrestling(
    scene: Scene,
    field: Field,
    character: Character,
    rival: Character,
    heading: Heading,
    key: str,
    label: str,
    menu: str = "",
) -> Offer:
    return Offer(
        key,
        label,
        partial(_wrestle, field, rival, heading),
        menu,
        test=grapple.GRAPPLE,
        odds=partial(chance_against, scene, (character, grapple.GRAPPLE), (rival, grapple.GRAPPLE)),
        note=f"Win a grapple check to move {rival.name} {SQUARE} ft.",
    )


def _wrestle(
    field: Field, rival: Character, heading: Heading, play: Play, character: Character, entry: Entry
) -> None:
    if not (
        rival.helpless or contest(play, (character, grapple.GRAPPLE), (rival, grapple.GRAPPLE), entry)[0]
    ):
        return
    ours, theirs = field.fighters[character.id], field.fighters[rival.id]
    if heading is Heading.DOWN:
        ours.edge = min(ours.edge, theirs.edge)
        _push_down(play, field, character, rival, SQUARE)
        return
    if heading is Heading.UP:
        ours.edge, theirs.edge = max(ours.edge, theirs.edge), min(RIDGE, theirs.edge + SQUARE)
    else:
        way = field.way_from(character, rival) * (1 if heading is Heading.TOWARD else -1)
        for grappler in (character, rival):
            field.shift(grappler, way, SQUARE)
    play.emit(Shoved(SQUARE, character.id, who=rival.id))
