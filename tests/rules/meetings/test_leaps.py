"""R3, B6: one jump for a duel and a chase, whose miss never costs less than its success."""

import pytest

from rules.combat.layer import StartFight
from rules.combat.roofs import RoofPlan
from rules.combat.rulings import PlaceFighter
from rules.core.events import Hurt
from rules.core.sheet import Sheet, Stat
from tests.kit import Game
from tests.rules.chase.route.ground import Run, alley
from tests.rules.combat.setups import duel


def dice_of_harm(game):
    return sum(int(hurt.dice.partition("d")[0]) for hurt in game.happened(Hurt))


@pytest.mark.parametrize("speed", [20, 30, 40])
@pytest.mark.parametrize("die", [5, 6, 10, 11, 15, 16])
def test_the_same_die_clears_the_same_alley_in_a_duel_and_in_a_chase(speed, die):
    sheet = {"speed": speed, "abilities": {Stat.STRENGTH: 10}, "complete": True}
    fight = Game(gm_closes=True)
    fight.join("Ann", **sheet)
    fight.dice.next("initiative", 20, 1)
    fight.do(StartFight(Sheet("Vex"), roofs=RoofPlan(storeys=3, sloped=False, alley=10)))
    fight.choose("Ann", "next-roof", roll=die)
    run = Run(alley(start=20), ann=sheet).ann("jump", die)
    clears = die + {20: -6, 30: 0, 40: 4}[speed] >= 10
    assert [game.rolls("jump")[0].success for game in (fight, run)] == [clears, clears]


def test_a_grappler_can_wrestle_a_foe_off_the_end_of_the_roof():
    game = duel(bonuses={Stat.GRAPPLE: 10})
    game.do(PlaceFighter("Vex", distance=20))
    game.do(PlaceFighter("Ann", distance=5))
    game.dice.always("grapple", 1)
    game.choose("Ann", "tackle", roll=20, chase_roll=20)
    game.next_round()
    for _ in range(2):
        if game["Vex"].position.height:
            game.choose("Ann", "wrestle.away", roll=20)
            harm = dice_of_harm(game)
            game.next_round()
    assert (game["Vex"].position.height, harm, game["Ann"].position.height) == (0, 3, 30)


@pytest.mark.parametrize(("ours", "theirs"), [(10, 15), (15, 10), (0, 5)])
def test_a_fighter_a_step_away_on_a_roof_can_attack_and_grapple(ours, theirs):
    game = duel()
    game.do(PlaceFighter("Ann", edge=ours))
    game.do(PlaceFighter("Vex", edge=theirs))
    assert {"attack", "tackle", "rush"} <= set(game.keys("Ann"))


@pytest.mark.parametrize("reflex", [1, 20])
@pytest.mark.parametrize("die", [1, 7, 9])
def test_missing_a_jump_five_storeys_down_hurts_at_least_as_much_as_making_it(die, reflex):
    def harm(die):
        return dice_of_harm(
            Run(alley(near=6, far=1), ann={"hp": 99}).ann("jump", die, landing=1, catch_hold=reflex)
        )

    assert harm(die) >= harm(20) == 5


@pytest.mark.parametrize("hp", [8, None])
def test_run_does_not_send_the_frail_or_the_unknown_down_a_long_drop(hp):
    run = Run(alley(near=6, far=1, width=5), ann={"hp": hp, "bonuses": {Stat.JUMP: 20}}).ann("run")
    assert (run.rolls("jump"), run.happened(Hurt)) == ([], [])
