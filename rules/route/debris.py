"""Debris, which the quarry tips into the pursuers' way."""

from collections.abc import Iterator
from functools import partial

from rules.character import Character, Flight
from rules.chase.pursuit import Side
from rules.checks import chance, check
from rules.choices import Entry, Instinct, Offer, Test
from rules.play import Play
from rules.route.course import Course
from rules.route.events import DebrisTipped
from rules.route.stretches import COSTS, Ground, Obstacle
from rules.scene import Scene
from rules.sheet import Stat

KEY = "debris"
SQUARE_OF_DEBRIS = 10
MOST_SQUARES = 4


def tipping(squares: int) -> Test:
    """The check to tip so many 10-ft squares."""
    return Test("tip", (Stat.STRENGTH,), 10 + 5 * (squares - 1))


def roll_debris(play: Play, course: Course) -> None:
    """Find what is at hand this round."""
    at_hand = play.percent(course.route.setting.debris_percent, "debris")
    course.debris = play.die(MOST_SQUARES, "debris squares") if at_hand else 0


def why_no_debris(course: Course, character: Character) -> str:
    """Why a runner cannot tip any, or nothing."""
    if course.runners[character.id].side is Side.PURSUING:
        return "Only the quarry tips debris. Run, or pick a way past what is ahead."
    if not course.debris:
        return "There is no debris at hand this round. The card says when there is."
    place = course.places[character.id]
    if character.flight is Flight.HIGH or not character.mobile or place.hanging is not None or place.below:
        return f"{character.name} is in no position to reach the debris."
    return ""


def debris_offers(scene: Scene, course: Course, character: Character) -> Iterator[Offer]:
    """Tipping as much or as little as there is."""
    if why_no_debris(course, character):
        return
    about = f"A free action. Miss: none falls, and you lose {course.pace(scene, character)} ft."
    for squares in range(1, course.debris + 1):
        yield Offer(
            KEY if squares == 1 else f"{KEY}-{squares}",
            f"Tip {squares * SQUARE_OF_DEBRIS} ft",
            partial(_tip, course, squares),
            menu="Tip debris",
            free=True,
            test=tipping(squares),
            note=f"costs each pursuer {_gain(squares)} ft",
            about=about,
        )


def cunning_tip(scene: Scene, course: Course, character: Character) -> Iterator[Offer]:
    """The amount that gains most on average, where any gains at all."""
    lost = course.pace(scene, character)

    def worth(squares: int) -> float:
        wins = chance(scene, character, tipping(squares))
        return round(wins * _gain(squares) - (1 - wins) * lost, 6)

    if (
        not why_no_debris(course, character)
        and worth(best := max(range(1, course.debris + 1), key=worth)) > 0
    ):
        do = partial(_tip, course, best)
        yield Offer(f"{KEY}-best", "Tip what pays", do, free=True, instinct=Instinct.RUN, test=tipping(best))


def _gain(squares: int) -> int:
    return squares * SQUARE_OF_DEBRIS * (COSTS[Ground.RUBBLE] - 1)


def _tip(course: Course, squares: int, play: Play, character: Character, entry: Entry) -> None:
    route, place = course.route, course.places[character.id]
    course.debris = 0
    if not check(play, character, tipping(squares), entry):
        place.owed += course.pace(play.scene, character)
        play.emit(DebrisTipped(0, route.setting.debris, who=character.id))
        return
    # It falls behind them, and spills forward where an alley or a pursuer leaves it no room.
    length = squares * SQUARE_OF_DEBRIS
    edges = [alley.end for alley in route.alleys if alley.start < place.at]
    heels = [min(course.places[who].at, place.at) for who in course.on_side(Side.PURSUING)]
    start = max((place.at - length, *edges, *heels))
    route.add(Obstacle(Ground.RUBBLE, route.setting.debris, length, start=start, tipped_by=character.id))
    play.emit(DebrisTipped(squares, route.setting.debris, who=character.id))
