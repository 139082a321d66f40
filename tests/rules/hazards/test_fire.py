import pytest

from rules.chase.actions import LineUp
from rules.chase.score.actions import StartScoreChase
from rules.core.errors import RuleError
from rules.core.events import Fell
from rules.core.gm_actions import Arrive, Condition, Edit, NextRound
from rules.core.position import Flight
from rules.core.sheet import Stat, Trait
from rules.hazards.actions import EndHazard
from rules.hazards.crowd.actions import SetCrowd
from rules.hazards.fire import Fire
from rules.hazards.fire.actions import Engulf, PlaceInFire, Quench, RiskFire, StartFire
from rules.hazards.fire.events import Bolted, CrossedFlames, DebrisFell, FloorGaveWay, ItemBurned
from rules.hazards.fire.state import alight
from tests.kit import Game
from tests.rules.hazards.fires import burning, in_a_fire, rounds_out
from tests.rules.hazards.luck import assert_frequency, lucky, wounds
from tests.rules.throws import damage_dice


@pytest.mark.parametrize(("die", "damage"), [(13, 0), (12, 5)])
def test_missing_reflex_fifteen_is_1d6_at_once_and_burning(die, damage):
    game = in_a_fire()
    game.dice.next("avoid fire", die)
    game.dice.next("fire damage", 5)
    game.do(RiskFire("Ann"))
    assert (game["Ann"].damage, alight(game["Ann"])) == (damage, bool(damage))


def test_burning_is_not_rolled_for_until_the_next_round():
    assert [roll.purpose for roll in burning().rolls()] == ["smoke"]


@pytest.mark.parametrize(("die", "damage"), [(13, 0), (12, 4)])
def test_each_later_round_a_save_puts_it_out_or_it_burns_for_1d6(die, damage):
    game = burning()
    game.dice.next("burning", die)
    game.dice.next("fire damage", 4)
    game.choose("Ann", "exit")
    assert (game["Ann"].damage - 1, alight(game["Ann"])) == (damage, bool(damage))


@pytest.mark.parametrize(("die", "saves"), [(9, ["smother", "smoke"]), (8, ["smother", "burning", "smoke"])])
def test_smothering_is_another_save_at_plus_four(die, saves):
    game = burning()
    game.choose("Ann", "smother", roll=die)
    assert [roll.purpose for roll in game.rolls()] == saves


def test_water_puts_it_out_with_no_save():
    game = burning(water=True)
    game.choose("Ann", "douse")
    assert not alight(game["Ann"])
    assert [roll.purpose for roll in game.rolls()] == ["smoke"]


def test_without_water_only_the_gm_can_douse():
    game = burning()
    with pytest.raises(RuleError, match="no water"):
        game.choose("Ann", "douse")
    game.do(Quench())
    assert not alight(game["Ann"])


@pytest.mark.parametrize(
    ("condition", "total"), [(Condition.STANDING, 10 + 2 + 4), (Condition.UNCONSCIOUS, 21)]
)
def test_an_ally_within_reach_smothers_and_rolls_for_the_helpless(condition, total):
    game = burning(settings={"gm_closes": True})
    game.join("Bob", {Stat.REFLEX: 7})
    game.do(Edit("Ann", condition=condition))
    assert "put-out" not in game.keys("Bob")
    game.do(PlaceInFire("Bob", 9))
    game.choose("Bob", "put-out", roll=10)
    assert (game.rolls()[0].total, alight(game["Ann"])) == (total, False)


def test_each_listed_item_saves_once_or_takes_its_owners_damage():
    game = in_a_fire(flammables=("cloak",))
    for purpose, face in (("avoid fire", 1), ("fire damage", 5), ("save cloak", 13), ("save map", 12)):
        game.dice.next(purpose, face)
    game.do(RiskFire("Ann", " map; ,"))
    assert [(burned.item, burned.amount) for burned in game.happened(ItemBurned)] == [("map", 5)]
    game.dice.always("burning", 1)
    game.choose("Ann", "wait")
    game.next_round()
    game.choose("Ann", "wait")
    assert [roll.purpose for roll in game.rolls()] == ["burning", "smoke"]


@pytest.mark.parametrize(
    ("chance", "dodge", "catch", "harm"),
    [(11, 1, 1, []), (10, 8, 1, []), (10, 7, 13, [("debris", 6)]), (10, 7, 12, [("debris", 6), ("fire", 1)])],
)
def test_debris_is_reflex_ten_or_1d6_and_a_risk_of_fire(chance, dodge, catch, harm):
    game = in_a_fire()
    for purpose, face in (("debris falls", chance), ("dodge", dodge), ("avoid fire", catch)):
        game.dice.next(purpose, face)
    game.dice.next("debris damage", 6)
    game.next_round()
    assert wounds(game) == harm


def test_debris_picks_by_heads_and_hits_one_of_a_squad():
    game = in_a_fire()
    game.add("Guard", count=4)
    for purpose, face in (("debris falls", 1), ("debris falls on whom", 5), ("dodge", 1)):
        game.dice.next(purpose, face)
    game.next_round()
    assert [(c.count, c.damage) for c in game.scene.cast.values()] == [(1, 0), (3, 0), (1, 1)]
    assert len(game.rolls("smoke")) == 3


def test_each_failed_smoke_save_is_1d6_and_another_minus_one():
    game = in_a_fire(settings={"exit_rounds": 9})
    game.dice.next("smoke", 12, 13, 15, 14)
    game.dice.next("smoke damage", 2, 3, 4)
    totals = []
    for _ in range(4):
        game.next_round()
        totals += [roll.total for roll in game.rolls("smoke")]
    assert (totals, game["Ann"].damage) == ([14, 14, 15, 14], 2 + 3 + 4)


def test_smoke_can_be_a_fortitude_save():
    game = in_a_fire(settings={"smoke_save": "fortitude"})
    game.next_round()
    assert game.rolls("smoke")[0].total == 20 + 5


def test_the_breathless_ignore_smoke_and_the_fireproof_flames():
    game = in_a_fire(traits=frozenset({Trait.UNDEAD, Trait.FIREPROOF}))
    game.do(Engulf("Ann"))
    game.choose("Ann", "wait")
    game.next_round()
    assert (game.rolls(), game["Ann"].damage) == ([], 0)


@pytest.mark.parametrize(
    ("chance", "landing", "harm", "out"),
    [(6, 1, [], 2), (5, 76, [("fall", 4)], 3), (5, 75, [("fall", 4), ("flames", 1), ("fire", 1)], 3)],
)
def test_a_floor_drops_one_ten_feet_and_a_round_back_mostly_into_flames(chance, landing, harm, out):
    game = in_a_fire()
    for purpose, face in (("floor gives", chance), ("into flames", landing), ("fall damage", 4)):
        game.dice.next(purpose, face)
    game.next_round()
    assert (wounds(game), rounds_out(game, "Ann")) == (harm, out)


@pytest.mark.parametrize(("wooden", "flight"), [(False, Flight.GROUND), (True, Flight.LOW)])
def test_nobody_falls_through_stone_or_out_of_the_air(wooden, flight):
    game = in_a_fire(wooden=wooden, fly=30)
    game.do(Edit("Ann", flight=flight))
    game.dice.always("floor gives", 1)
    game.next_round()
    assert not game.happened(FloorGaveWay)


@pytest.mark.parametrize(("kind", "percent"), [(DebrisFell, 10), (FloorGaveWay, 5), (CrossedFlames, 75)])
def test_how_often_a_building_gives_way_however_many_are_in_it(kind, percent):
    game = Game(StartFire())
    game.add("Ox")
    game.add("Ass")
    if kind is CrossedFlames:
        game.dice.always("floor gives", 1)
    assert_frequency(percent, game, NextRound(), lambda event: isinstance(event, kind))


def test_flames_do_1d6_a_round_on_top_of_burning_with_no_save():
    game = in_a_fire()
    game.dice.always("flames damage", 5)
    game.dice.always("fire damage", 2)
    game.do(Engulf("Ann"))
    assert wounds(game) == [("flames", 5), ("fire", 2)]
    game.choose("Ann", "wait")
    game.next_round()
    assert wounds(game) == []
    game.choose("Ann", "wait")
    assert wounds(game) == [("flames", 5), ("fire", 2)]
    assert [roll.purpose for roll in game.rolls()] == ["smoke"]


@pytest.mark.parametrize(("will", "d8", "out"), [(15, 1, 2), (14, 1, 2), (14, 3, 3), (14, 5, 4), (14, 8, 2)])
def test_an_npc_who_misses_will_fifteen_spends_its_action_bolting(will, d8, out):
    game = in_a_fire(settings={"fire_panics_npcs": True})
    game.dice.next("keep calm", will)
    game.dice.next("bolt", d8)
    game.add("Ox")
    assert (len(game.rolls()), bool(game.happened(Bolted))) == (1, will < 15)
    game.next_round()
    assert rounds_out(game, "Ox") == out
    assert [roll.who for roll in game.rolls("keep calm")] == [game["Ox"].id]


def test_three_rounds_reach_the_exit_and_the_fire_then_ends():
    game = in_a_fire()
    saves = 0
    for _ in range(3):
        game.next_round()
        saves += len(game.rolls("smoke"))
    assert (saves, game.scene.over, game.scene.round) == (2, True, 3)


def test_an_empty_building_waits_for_people():
    game = lucky(StartFire(), NextRound())
    assert not game.scene.over


def test_dragging_is_half_pace_however_many_drag():
    game = in_a_fire()
    game.join("Bob")
    game.join("Cy")
    game.do(Edit("Cy", condition=Condition.UNCONSCIOUS))
    game.do(Engulf("Cy"))
    game.choose("Ann", "drag")
    game.choose("Bob", "drag", target="Cy")
    assert [rounds_out(game, name) for name in ("Ann", "Bob", "Cy")] == [2.5] * 3
    assert not game.scene.layer(Fire).in_flames(game["Cy"])


def test_one_can_go_back_in_and_deeper_and_the_smoke_is_remembered():
    game = in_a_fire()
    game.add("Ox")
    game.dice.next("smoke", 1)
    game.next_round()
    game.do(PlaceInFire("Ann", 0))
    game.choose("Ann", "enter-fire")
    game.choose("Ann", "deeper")
    assert (rounds_out(game, "Ann"), game.rolls("smoke")[0].total) == (2, 20 + 2 - 1)


def test_the_defaults_are_leave_the_flames_stand_smother_and_head_for_the_exit():
    game = in_a_fire()
    game.do(Engulf("Ann"))
    game.do(Edit("Ann", condition=Condition.PRONE))
    game.dice.always("burning", 1)
    seen = []
    for _ in range(4):
        game.next_round()
        ann = game["Ann"]
        seen.append((game.scene.layer(Fire).in_flames(ann), ann.prone, alight(ann), rounds_out(game, "Ann")))
    assert seen == [
        (False, True, True, 3),
        (False, False, True, 3),
        (False, False, False, 3),
        (False, False, False, 2),
    ]


def test_running_in_a_chase_is_heading_for_the_exit_and_smothering_is_stopping():
    game = lucky(StartScoreChase(), StartFire())
    game.join("Ann")
    game.join("Bob")
    game.do(Engulf("Bob"))
    game.choose("Ann", "run")
    game.next_round()
    assert [rounds_out(game, name) for name in ("The thief", "Ann", "Bob")] == [2, 2, 3]
    assert [runner.gap for runner in game.scene.layers[0].runners.values()] == [0, 90 - 30, 90 + 60]


def test_a_tackler_brings_the_captive_out_at_half_pace():
    game = lucky(StartScoreChase(LineUp(lead=30)), StartFire())
    game.join("Ann", {Stat.GRAPPLE: 5})
    game.choose("Ann", "run")
    game.choose("Ann", "tackle")
    game.next_round()
    game.choose("Ann", "drag")
    assert [rounds_out(game, name) for name in ("The thief", "Ann")] == [1.5, 1.5]


def test_burning_follows_a_character_to_a_scene_with_no_fire():
    traveller = burning()["Ann"]
    game = lucky(SetCrowd(), Arrive(traveller, 2))
    game.dice.next("smother", 1)
    game.dice.next("burning", 1)
    game.next_round()
    assert (wounds(game), game.rolls("smoke")) == ([("fire", 1)], [])
    game.next_round()
    assert (alight(game["Ann"]), game.scene.layer(Fire), game.scene.over) == (False, None, False)


def test_ending_the_fire_puts_everyone_out():
    game = burning()
    game.do(EndHazard("fire"))
    assert (game["Ann"].effects, game.scene.over) == ((), True)


def test_every_harm_in_a_fire_is_1d6():
    game = burning()
    for purpose in ("debris falls", "dodge", "floor gives", "into flames", "smoke", "smother"):
        game.dice.next(purpose, 1)
    game.next_round()
    assert damage_dice(game) == [(cause, "1d6") for cause in ("debris", "fall", "flames", "fire", "smoke")]
    assert [fell.feet for fell in game.happened(Fell)] == [10]
    game.do(Quench())
    game.dice.next("avoid fire", 1)
    game.do(RiskFire())
    assert damage_dice(game) == [("fire", "1d6")]


def test_an_items_damage_adds_up_over_each_time_that_its_owner_catches_fire():
    game = in_a_fire(flammables=("cloak",))
    game.dice.always("avoid fire", 1)
    game.dice.always("save cloak", 1)
    game.dice.next("fire damage", 2, 5)
    for action in (RiskFire(), Quench(), RiskFire()):
        game.do(action)
    assert game.scene.layer(Fire).people[game["Ann"].id].charred == (("cloak", 2 + 5),)


def test_twenty_items_are_tracked():
    items = [f"item {nth}" for nth in range(21)]
    game = in_a_fire()
    game.do(RiskFire("Ann", ",".join(items[:20])))
    with pytest.raises(RuleError, match="20 flammable items"):
        game.do(RiskFire("Ann", items[20]))


def test_one_who_is_burning_already_does_not_catch_fire_again():
    with pytest.raises(RuleError, match="burning already"):
        burning().do(RiskFire("Ann"))


def test_with_no_building_on_fire_a_newcomer_is_in_no_danger():
    game = lucky()
    game.join("Ann")
    game.do(Engulf("Ann"))
    game.join("Bob")
    assert game.awaited() == [("Ann", "act")]
