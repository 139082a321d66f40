"""Who is in a fight: taking runners out of a chase, keeping their gaps, and handing them back."""

from rules.character import Character
from rules.chase import contact
from rules.chase.events import Fate
from rules.chase.pursuit import IN_PLAY, Pursuit, Side
from rules.combat.events import ChaseResumed, FightBrokeOff, Parting
from rules.combat.field import CLEAR_PAST, ROOF_LENGTH, SQUARE, Field, Fighter
from rules.combat.staging import give_back, keep_level, take_over
from rules.grapple import release
from rules.play import Play
from rules.scene import Scene

_AT_HAND = (Fate.RUNNING, Fate.HOLDING)


def bands_in_contact(scene: Scene, chase: Pursuit) -> list[int]:
    """The bands that a fight could start over: the able if any, or else the helpless, or else the caught."""
    heels = [
        (runner.band, scene.cast[who])
        for who, runner in chase.runners.items()
        if not (runner.gap or runner.barriers) and runner.side is Side.PURSUING and runner.fate in _AT_HAND
    ]
    ranks: dict[int, int] = {}
    for who, runner in chase.runners.items() if heels else ():
        quarry, caught = scene.cast[who], runner.fate is Fate.CAUGHT
        if runner.side is Side.PURSUING or who in chase.fighters or not quarry.conscious:
            continue
        if (caught or (runner.fate in IN_PLAY and not chase.done)) and any(
            band == runner.band and pursuer.conscious and not chase.apart(pursuer, quarry)
            for band, pursuer in heels
        ):
            ranks[runner.band] = min(ranks.get(runner.band, 2), 2 if caught else int(quarry.helpless))
    return [band for band, rank in ranks.items() if rank == min(ranks.values())]


def engage(play: Play, field: Field, chase: Pursuit, band: int) -> None:
    """Start a band's fight, from the top of the order. Holds taken in the chase become its grapples."""
    chase.suspended = True
    field.rears[band] = ROOF_LENGTH // 2
    members = {who: runner for who, runner in chase.runners.items() if runner.band == band}
    for runner in members.values():
        if runner.fate in (Fate.HELD, Fate.HOLDING, Fate.CAUGHT):
            runner.fate = Fate.RUNNING
    _muster(play.scene, field, chase, band)
    for who in members.keys() & field.fighters.keys():
        play.scene.cast[who].acted = False


def _muster(scene: Scene, field: Field, chase: Pursuit, band: int) -> None:
    """Take in a band's quarry, and the pursuers who have reached them."""
    for who in chase.on_side(Side.FLEEING, band):
        if who not in field.fighters:
            field.fighters[who] = Fighter(Side.FLEEING, band, field.rears[band])
            if field.roofs and field.roofs.staged:
                scene.cast[who].height = field.roofs.height
            take_over(field, chase, scene.cast[who])
    for who in chase.on_side(Side.PURSUING, band):
        if who in field.fighters or chase.runners[who].gap:
            continue
        pursuer, staged = scene.cast[who], field.roofs and field.roofs.staged
        if met := [c for c in chase.quarry(scene, band) if staged or not chase.apart(pursuer, c)]:
            hindmost = min(met, key=lambda quarry: field.fighters[quarry.id].at)
            field.fighters[who] = Fighter(Side.PURSUING, band, field.fighters[hindmost.id].at)
            pursuer.height = hindmost.height
            take_over(field, chase, pursuer)
    chase.fighters = list(field.fighters)


def enlist(scene: Scene, field: Field, character: Character, asked: str | None = None) -> None:
    """Add a fighter where there is no chase: players on one side, and NPCs on the other, unless asked."""
    side = Side(asked) if asked else Side.FLEEING if character.player is None else Side.PURSUING
    standing = [who for who in field.fighters if scene.cast[who].conscious]
    beside = next((who for who in standing if field.fighters[who].side is side), None)
    at = ROOF_LENGTH // 2 + SQUARE * (side is Side.FLEEING) if beside is None else field.fighters[beside].at
    field.fighters[character.id] = Fighter(side, at=at)
    character.height = field.roofs.height if field.roofs else 0


def review(play: Play, field: Field, chase: Pursuit) -> None:
    """Bring the chase and the fight into step, and stop the fight over any band that is decided."""
    scene = play.scene
    for who, fighter in list(field.fighters.items()):
        runner = chase.runners[who]
        if (runner.side, runner.band, runner.fate) != (fighter.side, fighter.band, Fate.RUNNING):
            _hand_back(scene, field, chase, who)
        else:
            keep_level(field, chase, scene.cast[who])
    for band in list(field.rears):
        _measure(play, field, chase, band)
        _muster(scene, field, chase, band)
        gaps = [chase.runners[w].gap for w in chase.on_side(Side.PURSUING, band) if scene.cast[w].conscious]
        if not (gaps and _places(scene, field, band)):
            break_off(play, field, chase, band, Parting.BEATEN)
        elif min(gaps) > CLEAR_PAST:
            break_off(play, field, chase, band, Parting.CLEAR)


def _places(scene: Scene, field: Field, band: int) -> set[int]:
    """Where a band's conscious quarry stand."""
    quarry = ((who, f) for who, f in field.fighters.items() if f.band == band and f.side is Side.FLEEING)
    return {fighter.at for who, fighter in quarry if scene.cast[who].conscious}


def _measure(play: Play, field: Field, chase: Pursuit, band: int) -> None:
    """Give the chase each pursuer's distance from the nearest of the quarry."""
    if not (places := _places(play.scene, field, band)):
        return
    fled, field.rears[band] = min(places) - field.rears[band], min(places)
    for who in chase.on_side(Side.PURSUING, band):
        runner, fighter = chase.runners[who], field.fighters.get(who)
        if fighter:
            if runner.gap != fighter.gap:
                field.put(play.scene.cast[who], min(places) - runner.gap)
            fighter.gap = min(abs(place - fighter.at) for place in places)
        if (gap := fighter.gap if fighter else runner.gap + fled) != runner.gap:
            chase.set_gap(play, who, gap)


def rebase(scene: Scene, field: Field, band: int) -> None:
    """Note where a band's quarry stand, after a move that the chase has counted already."""
    if band in field.rears and (places := _places(scene, field, band)):
        field.rears[band] = min(places)


def _hand_back(scene: Scene, field: Field, chase: Pursuit, who: int) -> None:
    fighter = field.fighters.pop(who)
    chase.fighters = list(field.fighters)
    give_back(field, chase, scene.cast[who], hanging=fighter.hanging)


def break_off(play: Play, field: Field, chase: Pursuit, band: int, why: Parting) -> None:
    """End a band's fight, and its round. Quarry who are held, or lie at the pursuers' mercy, are caught."""
    scene = play.scene
    play.emit(FightBrokeOff(why))
    members = [who for who, runner in chase.runners.items() if runner.band == band]
    hunted = any(scene.cast[who].conscious for who in chase.on_side(Side.PURSUING, band))
    for quarry in chase.quarry(scene, band):
        holder = field.fighters.get(quarry.grappling or 0)
        if quarry.grappling is not None and holder and not quarry.holding and holder.side is Side.PURSUING:
            contact.catch(play, chase, scene.cast[quarry.grappling], quarry)
        elif hunted and not quarry.conscious:
            chase.seal(play, quarry.id, Fate.CAUGHT)
        else:
            release(scene, quarry)
            continue
        _hand_back(scene, field, chase, quarry.id)
    _measure(play, field, chase, band)
    del field.rears[band]
    for who in members:
        if who in field.fighters:
            _hand_back(scene, field, chase, who)
        scene.cast[who].acted = chase.runners[who].moved = chase.runners[who].tackled = True
    if not chase.bands():
        resume(play, field, chase)


def resume(play: Play, field: Field, chase: Pursuit) -> None:
    """End the fight, and give the scene back to the chase."""
    field.done, chase.suspended, chase.fighters = True, False, []
    chase.end_if_decided(play)
    if not chase.done:
        play.emit(ChaseResumed())


def go_on_alone(scene: Scene, field: Field, chase: Pursuit) -> None:
    """The chase is called off under the fight. Everyone is in it now, as far off as they were."""
    rear = min(field.rears.values())
    for who, runner in chase.runners.items():
        field.fighters.setdefault(who, Fighter(runner.side, at=rear - runner.gap)).band = 0
    field.rears = {}
    scene.layers.remove(chase)


def end_alone(play: Play, field: Field, why: Parting) -> None:
    """End a fight that has no chase to go back to."""
    field.done = True
    play.emit(FightBrokeOff(why))


def beaten(scene: Scene, field: Field) -> bool:
    """Whether all of one side are out cold."""
    sides = {fighter.side for fighter in field.fighters.values()}
    return sides != {fighter.side for who, fighter in field.fighters.items() if scene.cast[who].conscious}
