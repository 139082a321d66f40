import pytest

from rules.chase.actions import LineUp
from rules.chase.score.actions import StartScoreChase
from rules.chase.state import ChaseState
from rules.core.character import Health
from rules.core.errors import RuleError
from rules.core.sheet import Stat
from rules.core.sides import Side
from rules.hazards.actions import EndHazard
from rules.hazards.fire import Fire
from rules.hazards.fire.actions import PlaceInFire, StartFire
from rules.hazards.fire.events import FireLeftBehind, TimeRanOut
from rules.hazards.fire.layer import TrapInFire
from rules.hazards.fire.tables import VICTIMS
from tests.rules.hazards.fires import rounds_out
from tests.rules.hazards.luck import lucky


def rescue(**options):
    game = lucky(StartFire(goal="Tom", **options), moments=True)
    for name in ("Ann", "Bob"):
        game.join(name, dict.fromkeys(Stat, 0), hp=20)
    return game


def test_with_no_options_someone_is_trapped_a_round_beyond_a_party_that_is_just_inside():
    game = lucky(StartFire(), moments=True)
    (victim,) = game.scene.cast.values()
    game.join("Ann")
    assert victim.name in VICTIMS
    assert (rounds_out(game, victim.name), rounds_out(game, "Ann")) == (2, 1)


@pytest.mark.parametrize(
    ("actions", "moments"),
    [([StartFire()], False), ([StartFire(goal="None")], True), ([StartScoreChase(), StartFire()], True)],
)
def test_there_is_no_goal_by_the_texts_or_at_the_gms_word_or_over_a_chase(actions, moments):
    game = lucky(*actions, moments=moments)
    game.join("Ann")
    assert not game.scene.require(Fire).victims(game.scene)
    assert rounds_out(game, "Ann") == 3


def test_a_goal_is_refused_without_moments_or_if_it_is_a_player():
    with pytest.raises(RuleError, match="moments"):
        lucky(StartFire(goal="Tom"))
    game = lucky(moments=True)
    game.join("Ann")
    with pytest.raises(RuleError, match="living NPC"):
        game.do(StartFire(goal="ann"))


def test_a_victim_stays_put_and_is_lost_as_the_fourth_round_closes():
    game = rescue()
    for _ in range(3):
        game.next_round()
    assert (rounds_out(game, "Tom"), game["Tom"].health) == (2, Health.WELL)
    game.next_round()
    assert game.happened(TimeRanOut)
    assert game.happened(FireLeftBehind) == [FireLeftBehind(True, (game["Tom"].id,))]


def test_a_rush_goes_two_rounds_in_and_a_failed_one_nowhere():
    game = rescue(rounds=3)
    game.do(PlaceInFire("Ann, Bob", 1))
    game.choose("Ann", "rush-in", roll=13)
    game.choose("Bob", "rush-in", roll=12)
    assert (rounds_out(game, "Ann"), rounds_out(game, "Bob")) == (3, 1)


def test_a_victim_is_rushed_once_a_round_and_the_ending_names_them():
    game = rescue()
    game.do(PlaceInFire("Ann, Bob", 2))
    game.choose("Ann", "rush-out", roll=13)
    assert (rounds_out(game, "Ann"), rounds_out(game, "Tom")) == (0.5, 0.5)
    game.do(PlaceInFire("Bob", 1))
    assert "rush-out" not in game.keys("Bob")
    game.next_round()
    game.choose("Ann", "drag")
    assert game.happened(FireLeftBehind) == [FireLeftBehind(True, saved=(game["Tom"].id,))]
    assert game["Tom"].mobile


def test_holding_back_the_flames_wins_one_round_and_costs_the_bonus_for_keeping_low():
    game = rescue()
    game.choose("Ann", "hold-flames", roll=15)
    assert game.scene.require(Fire).last_round == 5
    assert "hold-flames" not in game.keys("Bob")
    game.choose("Bob", "deeper")
    game.dice.always("smoke", 10)
    game.next_round()
    assert (bool(game["Ann"].damage), bool(game["Bob"].damage)) == (True, False)


def test_the_gm_traps_any_npc_and_ending_the_fire_frees_them():
    game = lucky(StartFire(goal="none"), moments=True)
    game.add("Child")
    game.do(TrapInFire(game["Child"].id))
    game.next_round()
    assert rounds_out(game, "Child") == 3
    game.do(EndHazard("fire"))
    assert game["Child"].mobile


@pytest.mark.parametrize("party", Side)
def test_a_chase_that_starts_in_a_rescue_brings_its_own_foe_and_the_rescue_stays_open(party):
    game = rescue()
    game.do(StartScoreChase(LineUp(party)))
    assert game.scene.require(ChaseState).runners[game["Tom"].id].side is Side.PURSUING
    assert len(game.scene.cast) == 4
    assert "rush-in" in game.keys("Ann")
