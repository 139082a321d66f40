"""Debris, which the quarry tips into the pursuers' way."""

from collections.abc import Iterator
from functools import partial

from rules.chase.route.events import DebrisTipped
from rules.chase.route.state import SpeedChaseState
from rules.chase.route.stretches import COSTS, Ground, Obstacle
from rules.core.character import Character
from rules.core.checks import chance, check
from rules.core.choices import Entry, Instinct, Menu, Offer, Test
from rules.core.play import Play
from rules.core.position import Flight
from rules.core.scene import Scene
from rules.core.sheet import Stat
from rules.core.sides import Side

KEY = "debris"
SQUARE_OF_DEBRIS = 10
MOST_SQUARES = 4


def tipping(squares: int) -> Test:
    """The check to tip so many 10-ft squares."""
    return Test("tip", (Stat.STRENGTH,), 10 + 5 * (squares - 1))


def roll_debris(play: Play, chase: SpeedChaseState) -> None:
    """Find what is at hand this round."""
    at_hand = play.percent(chase.route.location.debris_percent, "debris")
    chase.debris = play.die(MOST_SQUARES, "debris squares") if at_hand else 0


def why_no_debris(chase: SpeedChaseState, character: Character) -> str:
    """Why a runner cannot tip any, or nothing."""
    if chase.runners[character.id].side is Side.PURSUING:
        return "Only the quarry tips debris. Run, or pick a way past what is ahead."
    if not chase.debris:
        return "There is no debris at hand this round. The card says when there is."
    cut_off = character.position.hanging is not None or chase.below(character)
    if character.position.flight is Flight.HIGH or not character.mobile or cut_off:
        return f"{character.name} is in no position to reach the debris."
    return ""


def debris_offers(scene: Scene, chase: SpeedChaseState, character: Character) -> Iterator[Offer]:
    """Tipping as much or as little as there is."""
    if why_no_debris(chase, character):
        return
    about = f"A free action. Miss: none falls, and you lose {chase.pace(scene, character)} ft."
    for squares in range(1, chase.debris + 1):
        yield Offer(
            KEY if squares == 1 else f"{KEY}-{squares}",
            f"Tip {squares * SQUARE_OF_DEBRIS} ft",
            partial(_tip, chase, squares),
            menu=Menu("Tip debris", "Tip debris"),
            free=True,
            test=tipping(squares),
            note=f"costs each pursuer {_gain(squares)} ft",
            about=about,
        )


def cunning_tip(scene: Scene, chase: SpeedChaseState, character: Character) -> Iterator[Offer]:
    """The amount that gains most on average, where any gains at all."""
    lost = chase.pace(scene, character)

    def worth(squares: int) -> float:
        wins = chance(scene, character, tipping(squares))
        return round(wins * _gain(squares) - (1 - wins) * lost, 6)

    if not why_no_debris(chase, character) and worth(best := max(range(1, chase.debris + 1), key=worth)) > 0:
        do = partial(_tip, chase, best)
        yield Offer(f"{KEY}-best", "Tip what pays", do, free=True, instinct=Instinct.RUN, test=tipping(best))


def _gain(squares: int) -> int:
    return squares * SQUARE_OF_DEBRIS * (COSTS[Ground.RUBBLE] - 1)


def _tip(chase: SpeedChaseState, squares: int, play: Play, character: Character, entry: Entry) -> None:
    route, place, at = chase.route, chase.places[character.id], character.position.along
    chase.debris = 0
    if not check(play, character, tipping(squares), entry):
        place.owed += chase.pace(play.scene, character)
        play.emit(DebrisTipped(0, route.location.debris, who=character.id))
        return
    # It falls behind them, and spills forward where an alley or a pursuer leaves it no room.
    length = squares * SQUARE_OF_DEBRIS
    edges = [alley.end for alley in route.alleys if alley.start < at]
    heels = [min(play.scene.cast[who].position.along, at) for who in chase.on_side(Side.PURSUING)]
    start = max((at - length, *edges, *heels))
    route.add(Obstacle(Ground.RUBBLE, route.location.debris, length, start=start, tipped_by=character.id))
    play.emit(DebrisTipped(squares, route.location.debris, who=character.id))
