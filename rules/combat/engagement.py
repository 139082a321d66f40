"""Who is in a fight: taking runners out of a chase, keeping their gaps, and handing them back."""

from rules.chase import contact
from rules.chase.events import Fate
from rules.chase.state import IN_PLAY, ChaseState, Side
from rules.combat.events import ChaseResumed, FightBrokeOff, Parting
from rules.combat.staging import give_back, keep_level, take_over
from rules.combat.state import CLEAR_PAST, ROOF_LENGTH, SQUARE, Fighter, FightState
from rules.core.character import Character
from rules.core.grapple import release
from rules.core.play import Play
from rules.core.scene import Scene

_AT_HAND = (Fate.RUNNING, Fate.HOLDING)


def bands_in_contact(scene: Scene, chase: ChaseState) -> list[int]:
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


def engage(play: Play, fight: FightState, chase: ChaseState, band: int) -> None:
    """Start a band's fight, from the top of the order. Holds taken in the chase become its grapples."""
    chase.suspended = True
    fight.rears[band] = ROOF_LENGTH // 2
    members = {who: runner for who, runner in chase.runners.items() if runner.band == band}
    for runner in members.values():
        if runner.fate in (Fate.HELD, Fate.HOLDING, Fate.CAUGHT):
            runner.fate = Fate.RUNNING
    _muster(play.scene, fight, chase, band)
    for who in members.keys() & fight.fighters.keys():
        play.scene.cast[who].acted = False


def _muster(scene: Scene, fight: FightState, chase: ChaseState, band: int) -> None:
    """Take in a band's quarry, and the pursuers who have reached them."""
    for who in chase.on_side(Side.FLEEING, band):
        if who not in fight.fighters:
            fight.fighters[who] = Fighter(Side.FLEEING, band, fight.rears[band])
            if fight.roofs and fight.roofs.staged:
                scene.cast[who].height = fight.roofs.height
            take_over(fight, chase, scene.cast[who])
    for who in chase.on_side(Side.PURSUING, band):
        if who in fight.fighters or chase.runners[who].gap:
            continue
        pursuer, staged = scene.cast[who], fight.roofs and fight.roofs.staged
        if met := [c for c in chase.quarry(scene, band) if staged or not chase.apart(pursuer, c)]:
            hindmost = min(met, key=lambda quarry: fight.fighters[quarry.id].at)
            fight.fighters[who] = Fighter(Side.PURSUING, band, fight.fighters[hindmost.id].at)
            pursuer.height = hindmost.height
            take_over(fight, chase, pursuer)
    chase.fighters = list(fight.fighters)


def enlist(scene: Scene, fight: FightState, character: Character, asked: str | None = None) -> None:
    """Add a fighter where there is no chase: players on one side, and NPCs on the other, unless asked."""
    side = Side(asked) if asked else Side.FLEEING if character.player is None else Side.PURSUING
    standing = [who for who in fight.fighters if scene.cast[who].conscious]
    beside = next((who for who in standing if fight.fighters[who].side is side), None)
    at = ROOF_LENGTH // 2 + SQUARE * (side is Side.FLEEING) if beside is None else fight.fighters[beside].at
    fight.fighters[character.id] = Fighter(side, at=at)
    character.height = fight.roofs.height if fight.roofs else 0


def review(play: Play, fight: FightState, chase: ChaseState) -> None:
    """Bring the chase and the fight into step, and stop the fight over any band that is decided."""
    scene = play.scene
    for who, fighter in list(fight.fighters.items()):
        runner = chase.runners[who]
        if (runner.side, runner.band, runner.fate) != (fighter.side, fighter.band, Fate.RUNNING):
            _hand_back(scene, fight, chase, who)
        else:
            keep_level(fight, chase, scene.cast[who])
    for band in list(fight.rears):
        _measure(play, fight, chase, band)
        _muster(scene, fight, chase, band)
        gaps = [chase.runners[w].gap for w in chase.on_side(Side.PURSUING, band) if scene.cast[w].conscious]
        if not (gaps and _places(scene, fight, band)):
            break_off(play, fight, chase, band, Parting.BEATEN)
        elif min(gaps) > CLEAR_PAST:
            break_off(play, fight, chase, band, Parting.CLEAR)


def _places(scene: Scene, fight: FightState, band: int) -> set[int]:
    """Where a band's conscious quarry stand."""
    quarry = ((who, f) for who, f in fight.fighters.items() if f.band == band and f.side is Side.FLEEING)
    return {fighter.at for who, fighter in quarry if scene.cast[who].conscious}


def _measure(play: Play, fight: FightState, chase: ChaseState, band: int) -> None:
    """Give the chase each pursuer's distance from the nearest of the quarry."""
    if not (places := _places(play.scene, fight, band)):
        return
    fled, fight.rears[band] = min(places) - fight.rears[band], min(places)
    for who in chase.on_side(Side.PURSUING, band):
        runner, fighter = chase.runners[who], fight.fighters.get(who)
        if fighter:
            if runner.gap != fighter.gap:
                fight.put(play.scene.cast[who], min(places) - runner.gap)
            fighter.gap = min(abs(place - fighter.at) for place in places)
        if (gap := fighter.gap if fighter else runner.gap + fled) != runner.gap:
            chase.set_gap(play, who, gap)


def rebase(scene: Scene, fight: FightState, band: int) -> None:
    """Note where a band's quarry stand, after a move that the chase has counted already."""
    if band in fight.rears and (places := _places(scene, fight, band)):
        fight.rears[band] = min(places)


def _hand_back(scene: Scene, fight: FightState, chase: ChaseState, who: int) -> None:
    fighter = fight.fighters.pop(who)
    chase.fighters = list(fight.fighters)
    give_back(fight, chase, scene.cast[who], hanging=fighter.hanging)


def break_off(play: Play, fight: FightState, chase: ChaseState, band: int, why: Parting) -> None:
    """End a band's fight, and its round. Quarry who are held, or lie at the pursuers' mercy, are caught."""
    scene = play.scene
    play.emit(FightBrokeOff(why))
    members = [who for who, runner in chase.runners.items() if runner.band == band]
    hunted = any(scene.cast[who].conscious for who in chase.on_side(Side.PURSUING, band))
    for quarry in chase.quarry(scene, band):
        holder = fight.fighters.get(quarry.grappling or 0)
        if quarry.grappling is not None and holder and not quarry.holding and holder.side is Side.PURSUING:
            contact.catch(play, chase, scene.cast[quarry.grappling], quarry)
        elif hunted and not quarry.conscious:
            chase.seal(play, quarry.id, Fate.CAUGHT)
        else:
            release(scene, quarry)
            continue
        _hand_back(scene, fight, chase, quarry.id)
    _measure(play, fight, chase, band)
    del fight.rears[band]
    for who in members:
        if who in fight.fighters:
            _hand_back(scene, fight, chase, who)
        scene.cast[who].acted = chase.runners[who].moved = chase.runners[who].tackled = True
    if not chase.bands():
        resume(play, fight, chase)


def resume(play: Play, fight: FightState, chase: ChaseState) -> None:
    """End the fight, and give the scene back to the chase."""
    fight.done, chase.suspended, chase.fighters = True, False, []
    chase.end_if_decided(play)
    if not chase.done:
        play.emit(ChaseResumed())


def go_on_alone(scene: Scene, fight: FightState, chase: ChaseState) -> None:
    """The chase is called off under the fight. Everyone is in it now, as far off as they were."""
    rear = min(fight.rears.values())
    for who, runner in chase.runners.items():
        fight.fighters.setdefault(who, Fighter(runner.side, at=rear - runner.gap)).band = 0
    fight.rears = {}
    scene.layers.remove(chase)


def end_alone(play: Play, fight: FightState, why: Parting) -> None:
    """End a fight that has no chase to go back to."""
    fight.done = True
    play.emit(FightBrokeOff(why))


def beaten(scene: Scene, fight: FightState) -> bool:
    """Whether all of one side are out cold."""
    sides = {fighter.side for fighter in fight.fighters.values()}
    return sides != {fighter.side for who, fighter in fight.fighters.items() if scene.cast[who].conscious}
