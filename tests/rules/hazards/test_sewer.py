import pytest

from rules.chase.score.actions import StartScoreChase
from rules.core.character import Health
from rules.core.checks import bonus_for
from rules.core.choices import Test
from rules.core.events import Hurt
from rules.core.gm_actions import Arrive, Condition, Edit
from rules.core.layer import Viewer
from rules.core.movement import speed
from rules.core.player_actions import Choose
from rules.core.position import Flight
from rules.core.sheet import Stat, Trait
from rules.gm_calls import gm_calls
from rules.hazards.actions import EndHazard
from rules.hazards.sewer import StartSewer
from rules.hazards.sewer.events import StruckAtMurk, Waded
from rules.hazards.sewer.layer import ChangeSewer, SewerView
from rules.hazards.sewer.tables import Depth
from rules.view import view
from tests.kit import Game
from tests.rules.chase.setups import offer
from tests.rules.hazards.luck import assert_frequency, lucky
from tests.rules.throws import sides


def queasy():
    """Ann, with Strength 14, has lost 3 points to the stench."""
    game = lucky(StartSewer())
    game.dice.next("stench", 1)
    game.dice.next("stench damage", 3)
    game.join("Ann", abilities={Stat.STRENGTH: 14})
    return game


def seen(game):
    return view(game.scene).layer(SewerView).people[game["Ann"].id]


def sunk(condition=Condition.PRONE, **fields):
    """Ann is down in deep water, and keeps failing to stand."""
    game = lucky(StartSewer(Depth.CHEST_DEEP, stench=False))
    game.join("Ann", abilities={Stat.CONSTITUTION: 3}, **fields)
    game.do(Edit("Ann", condition=condition))
    game.dice.always("surface", 1)
    return game


@pytest.mark.parametrize(
    ("depth", "flight", "feet"),
    [
        (Depth.DRY, Flight.GROUND, 30),
        (Depth.FLOODED, Flight.GROUND, 15),
        (Depth.CHEST_DEEP, Flight.GROUND, 15),
        (Depth.CHEST_DEEP, Flight.LOW, 30),
    ],
)
def test_flood_halves_the_speed_of_those_in_it(depth, flight, feet):
    game = lucky(StartSewer(depth))
    game.join("Ann", fly=30)
    game.do(Edit("Ann", flight=flight))
    assert speed(game.scene, game["Ann"]) == feet


@pytest.mark.parametrize(
    ("depth", "stat", "purpose", "penalty"),
    [
        (Depth.FLOODED, Stat.SPOT, "spot under water", -10),
        (Depth.FLOODED, Stat.SEARCH, "search under water", -10),
        (Depth.FLOODED, Stat.SPOT, "spot", 0),
        (Depth.FLOODED, Stat.LISTEN, "listen under water", 0),
        (Depth.DRY, Stat.SPOT, "spot under water", 0),
    ],
)
def test_murk_is_minus_ten_to_spot_or_search_under_water(depth, stat, purpose, penalty):
    game = lucky(StartSewer(depth))
    game.join("Ann")
    assert (
        bonus_for(
            game.scene, game["Ann"], Test(purpose, (stat,), 0, under_water="under water" in purpose)
        ).total
        == penalty
    )


@pytest.mark.parametrize(("die", "missed"), [(50, True), (51, False)])
def test_total_concealment_is_a_miss_on_fifty_or_less_and_rolling_it_is_free(die, missed):
    game = lucky(StartSewer())
    game.join("Ann")
    game.dice.next("miss chance", die)
    game.choose("Ann", "strike-murk")
    assert (game.happened(StruckAtMurk)[0].missed, game["Ann"].acted) == (missed, False)


def test_half_of_all_attacks_into_the_murk_miss():
    game = Game(StartSewer(stench=False))
    game.add("Ox")
    assert_frequency(
        50, game, Choose("strike-murk", "Ox"), lambda e: isinstance(e, StruckAtMurk) and e.missed
    )


@pytest.mark.parametrize(("key", "die", "feet"), [("dash", 12, [60]), ("dash", 11, []), ("wade", 1, [30])])
def test_running_on_slime_is_balance_fifteen_or_prone(key, die, feet):
    game = lucky(StartSewer())
    game.join("Ann", {Stat.BALANCE: 3})
    game.choose("Ann", key, roll=die)
    assert ([waded.feet for waded in game.happened(Waded)], game["Ann"].prone) == (feet, not feet)
    assert len(game.rolls("slime")) == (key == "dash")


@pytest.mark.parametrize(
    ("pace", "slime", "falls"),
    [("run", True, False), ("double move", True, True), ("double move", False, False)],
)
def test_a_chases_double_move_slips_only_where_that_is_chosen(pace, slime, falls):
    game = lucky(StartScoreChase(), StartSewer(slime=slime), slime_slips_on=pace)
    game.join("Ann")
    game.dice.next("slime", 20, 14)  # the thief goes first
    game.choose("Ann", "run")
    assert (game["Ann"].prone, not game.rolls("chase")) == (falls, falls)


@pytest.mark.parametrize(("die", "prone"), [(6, False), (5, True)])
def test_standing_in_deep_water_takes_strength_or_swim_ten(die, prone):
    game = sunk(bonuses={Stat.STRENGTH: 1, Stat.SWIM: 4})
    game.choose("Ann", "stand", roll=die)
    assert game["Ann"].prone is prone


def test_breath_lasts_twice_constitution_then_checks_get_harder_then_three_rounds_kill():
    game = sunk(hp=12)
    game.dice.next("breath", 14, 15, 15)  # at −4
    checks, states = [], []
    for _ in range(11):
        game.next_round()
        checks.append([roll.dc for roll in game.rolls("breath")])
        states.append((game["Ann"].health, game["Ann"].hp))
    assert checks == [[]] * 6 + [[10], [11], [12], [], []]
    assert states[7:10] == [(Health.WELL, 12), (Health.UNCONSCIOUS, 0), (Health.DYING, -1)]
    assert game["Ann"].health is Health.DEAD


def test_constitution_damage_shortens_the_breath():
    game = sunk()
    game.do(Edit("Ann", weakened=(Stat.CONSTITUTION, 1)))
    assert seen(game).breath == 2 * (3 - 1)


def test_spent_breath_shows_as_none_left_and_comes_back_whole_on_surfacing():
    game = sunk()
    for _ in range(8):
        game.next_round()
    assert (seen(game).breath, seen(game).drowning) == (0, False)
    game.do(Edit("Ann", condition=Condition.STANDING))
    assert not seen(game).submerged
    game.do(Edit("Ann", condition=Condition.PRONE))
    assert (seen(game).breath, seen(game).drowning) == (6, False)


def test_drowning_does_no_damage_to_one_at_no_hit_points_until_its_second_round():
    game = sunk(hp=0)
    game.dice.always("breath", 1)
    losses = [[hurt.amount for hurt in game.next_round() if isinstance(hurt, Hurt)] for _ in range(8)]
    assert losses == [[]] * 7 + [[1]]


def test_one_with_no_hit_points_known_still_drowns_and_the_breathless_do_not():
    for traits, health in ((frozenset(), Health.DEAD), (frozenset({Trait.BREATHLESS}), Health.WELL)):
        game = sunk(traits=traits)
        game.dice.always("breath", 1)
        for _ in range(9):
            game.next_round()
        assert game["Ann"].health is health


@pytest.mark.parametrize("condition", [Condition.PRONE, Condition.UNCONSCIOUS])
def test_an_ally_hauls_the_fallen_up(condition):
    game = sunk(condition)
    game.dice.always("breath", 1)
    game.join("Bob")
    game.choose("Bob", "haul")
    for _ in range(10):
        game.next_round()
    assert game["Ann"].health is not Health.DEAD
    assert game["Ann"].prone is (condition is Condition.UNCONSCIOUS)


def test_only_the_gm_sees_an_npcs_breath():
    game = sunk()
    game.add("Ox")
    game.do(Edit("Ox", condition=Condition.PRONE))
    game.next_round()
    shown = (
        view(game.scene, viewer).layer(SewerView).people.values() for viewer in (Viewer(), Viewer(gm=True))
    )
    assert [[wader.breath for wader in waders] for waders in shown] == [[5, None], [5, 19]]


@pytest.mark.parametrize(("die", "lost"), [(9, 0), (8, 4)])
def test_stench_is_one_fortitude_twelve_or_1d4_strength(die, lost):
    game = lucky(StartSewer())
    game.dice.next("stench", die)
    game.dice.next("stench damage", 4)
    game.join("Ann", {Stat.FORTITUDE: 3})
    game.dice.always("stench", 1)
    game.next_round()
    assert game["Ann"].ability_damage(Stat.STRENGTH) == lost
    assert sides(game, "stench damage") == ({4} if lost else set())


@pytest.mark.parametrize(
    "relief", [Choose("leave-sewer", "Ann"), ChangeSewer(stench=False), EndHazard("sewer")]
)
def test_fresh_air_ends_the_queasiness_at_once(relief):
    game = queasy()
    assert game["Ann"].weakness(Stat.STRENGTH) == -2  # from 14 to 11
    game.do(relief)
    assert game["Ann"].effects == ()


def test_fresh_air_cures_no_other_strength_damage_and_a_new_exposure_is_a_new_save():
    game = lucky(StartSewer())
    game.join("Ann")
    game.do(Edit("Ann", weakened=(Stat.STRENGTH, 2)))
    game.choose("Ann", "leave-sewer")
    game.choose("Ann", "enter-sewer")
    assert (len(game.rolls("stench")), game["Ann"].ability_damage(Stat.STRENGTH)) == (1, 2)


@pytest.mark.parametrize(("elsewhere", "lost"), [(StartSewer(), 3), (StartScoreChase(), 0)])
def test_queasiness_travels_only_as_far_as_fresh_air(elsewhere, lost):
    game = lucky(elsewhere, Arrive(queasy()["Ann"], 1))
    assert (game["Ann"].ability_damage(Stat.STRENGTH), game.rolls()) == (lost, [])


@pytest.mark.parametrize(
    "fields",
    [
        {"traits": frozenset({Trait.SEWER_DWELLER})},
        {"traits": frozenset({Trait.UNDEAD})},
        {"abilities": {Stat.CONSTITUTION: None}},
    ],
)
def test_sewer_creatures_and_those_with_no_constitution_are_immune(fields):
    game = lucky(StartSewer())
    game.add("Rat", **fields)
    assert not game.rolls()


def test_the_offers_say_how_far_each_pace_goes_and_only_the_run_has_a_check():
    game = lucky(StartSewer())
    game.join("Ann")
    wade, dash = (offer(game, "Ann", key) for key in ("wade", "dash"))
    assert (wade.note, wade.test, dash.note, dash.test.dc) == (
        "30 ft.",
        None,
        "60 ft. Fail, and fall prone.",
        15,
    )


def test_the_ground_covered_adds_up():
    game = lucky(StartSewer())
    game.join("Ann")
    game.choose("Ann", "wade")
    game.next_round()
    game.choose("Ann", "dash")
    assert seen(game).feet == 2 * 15 + 4 * 15


def test_those_in_the_sewer_are_awaited_and_those_outside_are_not():
    game = lucky()
    game.join("Ann")
    game.join("Bob")
    game.do(StartSewer(names="Bob"))
    assert (game.awaited(), game.keys("Ann")) == ([("Bob", "act")], ["enter-sewer"])


def test_the_gm_is_offered_each_other_depth():
    found = [
        call.action.depth for call in gm_calls(lucky(StartSewer()).scene) if call.key.startswith("sewer.")
    ]
    assert found == [Depth.DRY, Depth.CHEST_DEEP]


@pytest.mark.parametrize(("pace", "slips"), [("run", False), ("double move", True)])
def test_the_view_says_whether_a_double_move_slips(pace, slips):
    assert view(lucky(StartSewer(), slime_slips_on=pace).scene).layer(SewerView).slips_on_double_move == slips
