"""What a panicking or moving crowd does to one character, and what they can do about it."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from rules.character import Character, Health
from rules.checks import bonus_for, check, roll
from rules.choices import Entry, Instinct, Offer, Test
from rules.grapple import heft
from rules.harm import floor, roll_damage
from rules.hazards.crowd.events import DraggedClear, HeldGround, LostRound, WentAlong
from rules.hazards.crowd.mob import Mob
from rules.hazards.crowd.tables import (
    CONCENTRATION_DC,
    FOOTING,
    PANIC_TRAMPLE_DICE,
    RESIST,
    TRIP_BONUS,
    TRIP_TRAMPLE_DICE,
)
from rules.hazards.hazard import Aid, running
from rules.play import Play
from rules.scene import Scene
from rules.sheet import Stat

_TRAMPLED = "trampled"


def keep_footing(mob: Mob, play: Play, character: Character, entry: Entry | None = None) -> None:
    """The round's one check to stay up in a panic. The helpless go down without it."""
    mob.people[character.id].coped = True
    if character.helpless or not check(play, character, FOOTING, entry):
        floor(play, character)


def trample(play: Play, character: Character) -> None:
    """A round under a panicking crowd's feet, which kills only the unconscious."""
    roll_damage(play, character, PANIC_TRAMPLE_DICE, 6, _TRAMPLED, nonlethal=character.conscious)


def resist(mob: Mob, play: Play, character: Character, entry: Entry | None = None) -> None:
    """Push against a moving crowd. Failure costs this round's action or, if that is spent, the next one's."""
    jostled = mob.people[character.id]
    jostled.coped, jostled.resisting = True, check(play, character, RESIST, entry).success
    if jostled.resisting:
        return
    if character.acted:
        jostled.owes_round = True
    else:
        lose_round(mob, play, character)
    if _tripped(play, character):
        floor(play, character)
        roll_damage(play, character, TRIP_TRAMPLE_DICE, 6, _TRAMPLED)


def _tripped(play: Play, character: Character) -> bool:
    """The crowd's opposed check. A tie goes to the higher bonus, and then to a re-roll."""
    test = Test("trip", (Stat.STRENGTH, Stat.DEXTERITY), 0, heft(character, braced=True))
    bonus = bonus_for(play.scene, character, test).total
    while True:
        shove = play.die(20, "crowd trips", character) + TRIP_BONUS
        result = check(play, character, structs.replace(test, dc=shove + (bonus < TRIP_BONUS)))
        if (result.total, bonus) != (shove, TRIP_BONUS):
            return not result


def lose_round(mob: Mob, play: Play, character: Character) -> None:
    """Spend the character's action on being shoved about."""
    character.acted = mob.people[character.id].coped = True
    play.emit(LostRound(who=character.id))


def give_way(mob: Mob, character: Character) -> None:
    """Note that the character has spent the round on not resisting."""
    jostled = mob.people[character.id]
    jostled.coped, jostled.resisting = True, False


def _spend_round(
    mob: Mob, how: type[HeldGround | WentAlong], play: Play, character: Character, entry: Entry
) -> None:
    give_way(mob, character)
    play.emit(how(who=character.id))


def current_offers(scene: Scene, mob: Mob, character: Character) -> Iterator[Offer]:
    """The three ways to meet a moving crowd. An NPC in a chase pushes on, or it would simply be caught."""
    pushes_on = character.player is None and running(scene, character)
    yield _holding(mob, None if pushes_on else Instinct.HOLD_GROUND)
    yield Offer(
        "go-along", "Move with it", partial(_spend_round, mob, WentAlong), note="Safe. Takes the round."
    )
    if not (mob.people[character.id].coped or character.acted):
        others = (layer for layer in scene.active if layer is not mob)
        yield Offer(
            "resist",
            "Resist",
            partial(resist, mob),
            free=any(layer.expects(scene, character) for layer in others),
            test=RESIST,
            note="Then act as you like. Fail, and lose the round, and perhaps be tripped and trampled.",
        )


def _holding(mob: Mob, instinct: Instinct | None) -> Offer:
    do = partial(_spend_round, mob, HeldGround)
    return Offer("hold-ground", "Stand your ground", do, instinct=instinct, note="Safe. Takes the round.")


def lesser_offers(mob: Mob, character: Character) -> Iterator[Offer]:
    """What fills a round in a crowd when there is no chase or fight to."""
    if mob.panic:
        note = "Stay in it. Fail, and be knocked down and trampled."
        yield Offer("hold-ground", "Stand your ground", partial(keep_footing, mob), test=FOOTING, note=note)
    elif not mob.flowing:
        yield _holding(mob, None)
        yield HIDING
    note = "Takes the round." + " Fail, and be knocked down and trampled." * bool(mob.panic)
    test = FOOTING if mob.panic else None
    yield Offer("leave-crowd", "Leave the crowd", partial(_leave, mob), test=test, note=note)


def _hide(play: Play, character: Character, entry: Entry) -> None:
    roll(play, character, Test("hide", (Stat.HIDE,), 0), entry)


HIDING = Offer("hide", "Hide", _hide, note="The crowd is cover enough to try.")


def _leave(mob: Mob, play: Play, character: Character, entry: Entry) -> None:
    if mob.panic:
        keep_footing(mob, play, character, entry)
    if not character.prone:
        mob.cross(play, character, inside=False)


def casting_offers(scene: Scene, mob: Mob, character: Character) -> Iterator[Offer]:
    """The Concentration check for a spell cast while hemmed in."""
    if mob.hems_in(scene, character):
        test = Test("concentration", (Stat.CONCENTRATION,), CONCENTRATION_DC[mob.motion])
        yield Offer(
            "concentrate", "Cast a spell", partial(_cast, test), test=test, note="Fail, and it is lost."
        )


def _cast(test: Test, play: Play, character: Character, entry: Entry) -> None:
    check(play, character, test, entry)


def dragging(mob: Mob) -> Aid:
    """Getting someone out from underfoot."""
    return Aid("drag-out", "Drag {} clear", "You both leave the crowd.", partial(_drag_out, mob))


def underfoot(scene: Scene, mob: Mob) -> Iterator[Character]:
    """Those who could be dragged out."""
    return (
        c for c in scene.cast.values() if c.prone and mob.jostles(scene, c) and c.health is not Health.DEAD
    )


def _drag_out(mob: Mob, target: Character, play: Play, rescuer: Character, entry: Entry) -> None:
    play.emit(DraggedClear(target.id, who=rescuer.id))
    mob.people[rescuer.id].inside = False
    mob.cross(play, target, inside=False)
