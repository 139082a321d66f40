import pytest

from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.layer import SpeedChase
from rules.chase.route.locations import Feature
from rules.chase.route.stretches import Ground
from rules.core.sheet import Size
from tests.kit import Game
from tests.rules.chase.route.ground import obstacle

# In inches, so that the smallest spaces are whole.
SPACES = dict(zip(Size, (6, 12, 30, 60, 60, 120, 180, 240, 360), strict=True))


@pytest.mark.parametrize("size", Size)
def test_a_squeeze_cramps_what_is_wider_and_shuts_out_what_is_over_twice_as_wide(size):
    def squeeze(inches):
        return obstacle(Ground.SQUEEZE, room=inches / 12)

    space = SPACES[size]
    assert [squeeze(inches).cramps(size) for inches in (space, space - 1)] == [False, True]
    assert [squeeze(inches).shuts_out(size) for inches in (space / 2, space / 2 - 1)] == [False, True]


def test_one_success_crosses_a_rolled_alley():
    game = Game(StartSpeedChase(setting="rooftops"))
    assert {alley.checks for alley in game.scene.require(SpeedChase).route.alleys} == {1}


def test_a_settings_unsure_footing_is_dc_10_unless_it_says_more():
    assert Feature(Ground.ICE, "ice", "", (5, 5)).dc == 10
