import pytest

from rules.chase.events import Tried
from rules.chase.score.maths import Streets
from rules.core.errors import RuleError
from rules.core.gm_actions import Remove
from rules.core.layer import CrowdDensity
from rules.core.player_actions import GiveBonuses
from rules.core.position import Beast
from rules.core.sheet import Stat
from rules.vehicles.actions import Saddle
from tests.rules.chase.setups import chase, fleeing, gap


def check_of(game, name):
    game.choose(name, "run", roll=10)
    [roll] = game.rolls("chase")
    return roll.total, roll.dc


@pytest.mark.parametrize(
    ("roll", "chase_roll", "after"), [(15, 6, 60), (15, 5, 120), (14, 13, 120), (14, 14, 60)]
)
def test_a_daring_maneuver_is_dc_20_for_plus_or_minus_four(roll, chase_roll, after):
    game = chase()
    game.choose("Ann", "daring", bonus=5, roll=roll, chase_roll=chase_roll)
    assert gap(game) == after


def test_a_pursuers_tactic_lasts_for_one_check():
    game = chase()
    game.choose("Ann", "daring", bonus=5, roll=15, chase_roll=6)
    game.next_round()
    assert check_of(game, "Ann") == (16, 16)


def test_a_maneuver_uses_the_best_of_balance_and_tumble_or_the_skill_named():
    game = chase()
    for name in ("Bob", "Cy"):
        game.join(name, {"balance": 2, "tumble": 7, "climb": 4})
    game.choose("Bob", "daring", roll=10)
    assert game.rolls("stunt")[0].total == 17
    game.choose("Cy", "daring", roll=10, skill=Stat.CLIMB)
    assert game.rolls("stunt")[0].total == 14


@pytest.mark.parametrize(("roll", "defense"), [(20, 20), (19, 12)])
def test_a_quarrys_maneuver_moves_the_defense(roll, defense):
    game = chase()
    game.choose("Vex", "daring", roll=roll)
    assert check_of(game, "Ann") == (16, defense)


@pytest.mark.parametrize(("roll", "total"), [(10, 12), (9, 16)])
def test_an_obstacle_is_strength_dc_10_for_minus_or_plus_two_to_every_pursuer(roll, total):
    game = chase(streets=Streets.NARROW)
    game.choose("Vex", "obstacle", roll=roll)
    assert game.rolls()[0].stat is Stat.STRENGTH
    game.join("Bob")
    assert check_of(game, "Ann") == check_of(game, "Bob") == (total, 14)


@pytest.mark.parametrize(
    ("streets", "crowd_density", "allowed"),
    [
        (Streets.AVERAGE, CrowdDensity.SPARSE, False),
        (Streets.WIDE, CrowdDensity.EMPTY, False),
        (Streets.NARROW, CrowdDensity.EMPTY, True),
        (Streets.WIDE, CrowdDensity.MODERATE, True),
    ],
)
def test_obstacles_need_a_negative_modifier_and_are_the_quarrys_alone(streets, crowd_density, allowed):
    game = chase(streets=streets, crowd_density=crowd_density)
    assert ("obstacle" in game.keys("Vex")) == allowed
    with pytest.raises(RuleError, match="Only the quarry"):
        game.choose("Ann", "obstacle")


def test_a_quarrys_tactic_waits_for_a_pursuer_who_has_rolled_and_is_then_spent():
    game = fleeing()
    assert check_of(game, "Watch") == (16, 16)
    game.choose("Ann", "daring", roll=20, bonus=0)
    game.next_round()
    assert check_of(game, "Watch") == (16, 20)
    game.choose("Ann", "run")
    assert check_of(game, "Watch") == (16, 16)


@pytest.mark.parametrize(
    ("rolls", "defense"), [((20, 20, 20), 20), ((1, 1, 1), 12), ((20, 20, 1), 20), ((20, 1), 16)]
)
def test_a_groups_tactics_are_summed_and_then_capped_at_four(rolls, defense):
    game = fleeing("Bob", "Cy")
    for name, roll in zip(("Ann", "Bob", "Cy"), rolls, strict=False):
        game.choose(name, "daring", roll=roll, bonus=0)
    assert check_of(game, "Watch") == (16, defense)


def test_an_obstacle_counts_toward_the_cap():
    game = fleeing("Bob", streets=Streets.NARROW)
    game.choose("Ann", "daring", roll=20, bonus=0)
    game.choose("Bob", "obstacle", roll=20, bonus=0)
    total, defense = check_of(game, "Watch")
    assert defense - total == 4


def test_casting_is_minus_four_to_the_check_or_to_the_defense():
    game = chase()
    game.choose("Vex", "spell.other")
    game.choose("Ann", "spell.other", chase_roll=10)
    [roll] = game.rolls("chase")
    assert (roll.total, roll.dc) == (12, 12)


def test_one_tactic_a_round():
    game = chase()
    game.choose("Ann", "daring", bonus=0)
    with pytest.raises(RuleError, match="already acted"):
        game.choose("Ann", "daring", bonus=0)


def mounted(**settings):
    game = chase(quarry_speed=60, lead=1000, **settings)
    game.do(Saddle(Beast("light horse", 60, 450), "Ann"))
    return game


@pytest.mark.parametrize("skill", [Stat.RIDE, Stat.HANDLE_ANIMAL])
@pytest.mark.parametrize(("roll", "gain"), [(10, 2), (9, 0)])
def test_pushing_a_mount_is_dc_15_for_plus_two_and_failure_costs_nothing(skill, roll, gain):
    game = mounted()
    game.do(GiveBonuses({skill: 5}, "Ann"))
    game.choose("Ann", "push", roll=roll, chase_roll=10)
    assert game.rolls("chase")[0].total == 10 + 60 // 5 + gain


def test_each_push_is_one_harder_whatever_came_of_the_last_and_no_other_tactic_tires_the_mount():
    game, penalties = mounted(gm_closes=True), []
    for key, roll in (("daring", 20), ("push", 20), ("push", 1), ("push", 20), ("push", 1)):
        game.choose("Ann", key, roll=roll, bonus=0)
        penalties += [push.total - roll for push in game.rolls("push")]
        game.next_round()
    assert penalties == [0, -1, -2, -3]


def test_pushing_needs_a_mount():
    with pytest.raises(RuleError, match="rides or drives"):
        chase().choose("Ann", "push")


def test_the_chase_die_is_the_same_whatever_the_tactic():
    plain, daring = chase(), chase()
    plain.choose("Ann", "run")
    daring.choose("Ann", "daring", bonus=9)
    assert plain.rolls("chase")[0].die == daring.rolls("chase")[0].die


@pytest.mark.parametrize(
    ("cunning", "balance", "tried"), [(True, 10, ["stunt"]), (True, 9, []), (False, 19, [])]
)
def test_a_cunning_quarry_dares_when_the_odds_are_better_than_even(cunning, balance, tried):
    game = chase(cunning=cunning)
    game.do(GiveBonuses({Stat.BALANCE: balance}, "Vex"))
    game.choose("Ann", "run")
    assert [roll.purpose for roll in game.rolls() if roll.who == game["Vex"].id] == tried


def test_a_cunning_quarry_picks_the_tactic_that_gains_most():
    game = chase(streets=Streets.NARROW, cunning=True)
    game.do(GiveBonuses({Stat.BALANCE: 10, Stat.STRENGTH: 9}, "Vex"))  # +0.4 on average, against +2
    game.choose("Ann", "run")
    assert [roll.purpose for roll in game.rolls()] == ["obstacle", "chase"]


def test_a_tactic_is_announced_with_its_side():
    game = chase()
    game.choose("Vex", "daring", roll=20)
    [quarrys] = game.happened(Tried)
    game.choose("Ann", "daring", roll=1)
    [pursuers] = game.happened(Tried)
    assert [(tried.amount, tried.by_quarry) for tried in (quarrys, pursuers)] == [(4, True), (-4, False)]


def test_a_pursuers_tactic_is_theirs_alone():
    game = chase()
    game.join("Bob")
    game.choose("Ann", "daring", roll=20)
    assert check_of(game, "Bob") == (16, 16)


def test_a_quarrys_tactic_is_kept_for_a_stopped_pursuer_and_not_met_twice_by_another():
    game = chase(lost_at=0)
    game.join("Bob")
    game.choose("Vex", "daring", roll=20)
    game.choose("Bob", "wait")
    assert check_of(game, "Ann") == (16, 20)
    game.next_round()
    assert (check_of(game, "Ann"), check_of(game, "Bob")) == ((16, 16), (16, 20))


def test_a_tactic_is_spent_on_all_of_a_squad_though_it_then_divides():
    game = fleeing("Bob", count=2)
    game.choose("Bob", "daring", roll=20)
    assert check_of(game, "Watch") == (16, 20)
    game.choose("Bob", "split")
    game.next_round()
    assert check_of(game, "Watch") == check_of(game, "Watch 2") == (16, 16)


@pytest.mark.parametrize(("leaver", "defense"), [("Ann", 16), ("Bob", 20)])
def test_a_tactic_leaves_the_scene_with_its_maker(leaver, defense):
    game = fleeing("Bob")
    game.choose("Ann", "daring", roll=20)
    game.do(Remove(leaver))
    assert check_of(game, "Watch") == (16, defense)


def test_a_tactic_that_every_pursuer_has_met_is_not_there_for_a_latecomer():
    game = chase()
    game.choose("Vex", "daring", roll=20)
    game.next_round()
    game.join("Bob")
    assert check_of(game, "Bob") == (16, 16)
