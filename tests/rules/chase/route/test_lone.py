import pytest

from rules.chase.route.lone import cross_one_alley, roll_skyline, way_key
from rules.chase.route.plans import Means
from rules.chase.route.tables import Pace
from rules.core.choices import Entry
from rules.core.districts import District
from rules.core.events import Rolled
from rules.core.play import Play
from tests.kit import Game, sheet


@pytest.mark.parametrize(
    ("open_keys", "means", "pace", "key"),
    [
        (["crossing.slow"], None, None, "run"),
        (["crossing.slow"], None, Pace.SLOW, "crossing.slow"),
        (["hook.slow"], None, Pace.FAST, "hook.fast"),
        (["crossing.slow"], Means.CROSSING, None, "crossing.normal"),
        (["crossing"], Means.CROSSING, Pace.FAST, "crossing"),
        (["jump"], Means.JUMP, Pace.FAST, "jump"),
    ],
)
def test_a_way_and_a_pace_name_an_offer(open_keys, means, pace, key):
    assert way_key(open_keys, means, pace) == key


def test_a_skyline_has_as_many_alleys_as_are_asked_for():
    assert len(roll_skyline(Play(Game().scene), District.LOWER, None, 3).alleys) == 3


@pytest.mark.parametrize(("means", "there"), [(Means.JUMP, True), (Means.CROSSING, False)])
def test_one_alley_is_crossed_by_the_way_asked_for_if_it_is_there_and_otherwise_by_the_best(means, there):
    game = Game()
    for purpose, face in (("storeys", 10), ("span", 16), ("width", 2)):  # level, 10 ft wide, with no crossing
        game.dice.always(purpose, face)
    play = Play(game.scene, dice=game.dice)
    found = cross_one_alley(play, sheet("Ann"), District.LOWER, means, None, Entry(roll=3, bonus=9))
    assert (found.alley.number, found.as_asked) == (1, there)
    assert [(roll.total, roll.dc) for roll in play.events if isinstance(roll, Rolled)] == [(12, 10)]
