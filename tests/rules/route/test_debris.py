import pytest

from rules.errors import RuleError
from rules.route.actions import StartSpeedChase
from rules.route.chase import SpeedChase
from rules.route.edits import PlaceDebris
from rules.route.events import DebrisTipped
from tests.kit import Game, sheet
from tests.rules.route.ground import Run


@pytest.mark.parametrize(
    ("setting", "percent"), [("open ground", 10), ("glacier", 10), ("alleys", 30), ("rooftops", 30)]
)
def test_debris_is_at_hand_more_often_in_a_city(setting, percent):
    def at_hand(face):
        game = Game()
        game.dice.always("debris", face)
        game.do(StartSpeedChase(setting=setting))
        return game.scene.require(SpeedChase).debris > 0

    assert (at_hand(percent), at_hand(percent + 1)) == (True, False)


def tipping(key, roll):
    run = Run(lead=50)
    run.do(PlaceDebris())
    run.choose("Vex", key, roll=roll)
    assert not run["Vex"].acted
    assert "debris" not in run.keys("Vex")
    run.next_round()
    run.next_round()
    return run


@pytest.mark.parametrize(
    ("key", "dc", "feet"), [("debris", 10, 10), ("debris-2", 15, 20), ("debris-3", 20, 30)]
)
def test_each_square_is_5_harder_and_is_dense_rubble_to_the_pursuers(key, dc, feet):
    assert tipping(key, dc).gap() == 50 + feet
    assert tipping(key, dc - 1).gap() == 50 - 30


def test_only_the_quarry_tips_and_only_what_is_there():
    run = Run()
    with pytest.raises(RuleError, match="no debris at hand"):
        run.choose("Vex", "debris")
    run.do(PlaceDebris())
    with pytest.raises(RuleError, match="Only the quarry"):
        run.ann("debris")


@pytest.mark.parametrize(
    ("strength", "cunning", "dcs"), [(0, True, []), (9, True, [10]), (19, True, [20]), (19, False, [])]
)
def test_a_cunning_quarry_tips_as_much_as_pays(strength, cunning, dcs):
    # At +19: three squares are a sure 30 ft, and four are worth 0.75 × 40 − 0.25 × 30.
    run = Run(quarry=sheet("Vex", {"str": strength}), cunning=cunning)
    run.do(PlaceDebris())
    run.next_round()
    assert [roll.dc for roll in run.rolls("tip")] == dcs
    assert len(run.happened(DebrisTipped)) == len(dcs)
