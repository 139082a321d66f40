from collections import Counter, defaultdict

import pytest

from rules.chase.rulings import EndChase
from rules.chase.state import ChaseState
from rules.core.cast import divide
from rules.core.errors import RuleError
from rules.core.gm_actions import Condition, Configure, Edit, Remove, Together
from rules.core.play import Play
from rules.core.player_actions import Choose
from rules.core.sheet import Stat
from rules.core.sides import Side
from rules.gm_calls import gm_calls
from rules.guards.actions import (
    Approach,
    ChangeRoster,
    EndGuards,
    HeadFor,
    MoveClock,
    SneakParty,
    SoundAlarm,
    StandDown,
)
from rules.guards.clock import DAY, LAST_DAY
from rules.guards.events import SneakJudged
from rules.guards.example import EXAMPLE
from rules.guards.layer import Guards, GuardsView, StartGuards
from rules.guards.roster import BY_DAY, BY_NIGHT, Duty, Guard, Post, Roster, Shift, Stop
from rules.storage.codec import SCENES
from rules.view import EVERYONE, view, viewer_for
from tests.kit import GM, Game
from tests.rules.throws import sides

YARD, LOFT = Duty(Post("Yard")), Duty(Post("Loft", asleep=True))
SITE = Roster(
    (BY_DAY, BY_NIGHT),
    (
        Guard("Sentry", (LOFT, YARD), spot=4, listen=2),
        Guard("Cook", (Duty(Post("Kitchen")), LOFT), count=3, spot=9, listen=6),
    ),
)


def posts(game):
    return game.scene.layer(Guards).posts


def at(game, hour, minute=0):
    game.do(MoveClock(to=hour * 60 + minute))
    return posts(game)


def with_ann(roster=SITE, **settings):
    game = Game(StartGuards(roster), **settings)
    game.join("Ann", {Stat.HIDE: 5, Stat.MOVE_SILENTLY: 3})
    return game


def noticed(game, place, **dice):
    for purpose, face in {"Hide": 10, "Move Silently": 10, **dice}.items():
        game.dice.next(purpose.replace("_", " "), *(face if isinstance(face, tuple) else [face]))
    game.do(SneakParty(place))
    return game.happened(SneakJudged)[0].noticed_by


def test_the_example_by_day_and_by_night():
    game = Game(StartGuards(EXAMPLE))
    game.dice.otherwise = lambda throw: 5
    assert at(game, 12) == {
        "Guard dogs": Post("Gardens"),
        "Guardian hydra": Post("Creature pen"),
        "Patrol #1": Post("Front gate"),
        "Patrol #2": Post("Rear gate"),
        "Vampire spawn": Post("Tower, 2nd floor", asleep=True),
        "Ghouls": Post("Cellar", asleep=True),
    }
    assert at(game, 23) == {
        "Guard dogs": Post("Kennel"),
        "Guardian hydra": Post("Gardens"),
        "Patrol #1": Post("Barracks", asleep=True),
        "Patrol #2": Post("Barracks", asleep=True),
        "Vampire spawn": Post("Front gate"),
        "Ghouls": Post("Rear gate"),
    }


def test_day_is_from_0600_to_1759_unless_the_table_says_otherwise():
    game = Game(StartGuards(SITE))
    places = [at(game, *time)["Sentry"].place for time in ((5, 59), (6, 0), (17, 59), (18, 0))]
    assert places == ["Yard", "Loft", "Loft", "Yard"]
    game.do(Configure({"night_starts": 20 * 60}))
    assert posts(game)["Sentry"].place == "Loft"


@pytest.mark.parametrize(
    ("face", "place"),
    list(enumerate(["Gardens"] * 4 + ["Rear gate"] * 4 + ["Inner courtyard"] * 2, start=1)),
)
def test_the_rotation_is_a_d10(face, place):
    game = Game(StartGuards(EXAMPLE))
    game.dice.otherwise = lambda throw: face if throw.sides == 10 else throw.sides + 1
    assert at(game, 23)["Ghouls"].place == place


@pytest.mark.parametrize(("name", "hour", "every"), [("Patrol #2", 12, 60), ("Ghouls", 22, 30)])
def test_the_patrol_moves_on_every_hour_and_the_ghouls_every_half_hour(name, hour, every):
    game, faces = Game(StartGuards(EXAMPLE)), iter((1, 5))
    thrown = defaultdict(lambda: next(faces))
    game.dice.otherwise = thrown.__getitem__
    places = [at(game, hour, minute)[name].place for minute in (0, every - 1, every)]
    assert places == ["Gardens", "Gardens", "Rear gate"]


def test_a_rotation_holds_for_its_slot_and_falls_four_four_two_in_ten():
    game, found = Game(StartGuards(EXAMPLE), day_starts=1, night_starts=2), Counter()
    for _ in range(1000):
        game.do(MoveClock(29))
        first = posts(game)["Ghouls"]
        game.do(MoveClock(-29))
        assert posts(game)["Ghouls"] == first
        found[first.place] += 1
        game.do(MoveClock(30))
    shares = [found[place] / 1000 for place in ("Gardens", "Rear gate", "Inner courtyard")]
    assert shares == pytest.approx([0.4, 0.4, 0.2], abs=0.045)


def test_a_rotation_is_the_same_in_a_later_round_and_after_an_edit():
    game = Game(StartGuards(EXAMPLE))
    for _ in range(20):
        game.do(MoveClock(15))
        before = posts(game)["Ghouls"]
        game.next_round()
        game.do(ChangeRoster(Roster(EXAMPLE.shifts, EXAMPLE.guards[::-1])))
        assert posts(game)["Ghouls"] == before


def test_a_rotation_on_two_dice_adds_them():
    duty = Duty(stops=(Stop(2, 7, Post("Yard")), Stop(8, 12, Post("Roof"))), every=60, dice=2, sides=6)
    game = Game(StartGuards(Roster((BY_NIGHT,), (Guard("Sentry", (duty,)),))))
    game.dice.otherwise = lambda throw: 4
    assert at(game, 23)["Sentry"].place == "Roof"


def test_set_hours_come_before_the_night_and_a_blank_falls_back_on_it():
    guards = (Guard("Sentry", (YARD, LOFT)), Guard("Dog", (YARD, None)))
    game = Game(StartGuards(Roster((BY_NIGHT, Shift(hours=(120, 240))), guards)))
    assert at(game, 3) == {"Sentry": LOFT.post, "Dog": YARD.post}
    assert at(game, 4) == {"Sentry": YARD.post, "Dog": YARD.post}
    assert at(game, 12) == {}


def test_the_clock_goes_on_to_the_next_time_it_shows_what_was_asked():
    game = Game(StartGuards(SITE, MoveClock(to=23 * 60)))
    at(game, 1)
    assert game.scene.layer(Guards).minute == 25 * 60
    with pytest.raises(RuleError, match="day 1"):
        game.do(MoveClock(-26 * 60))


@pytest.mark.parametrize(
    ("spot", "listen", "seen"),
    [(10, 10, False), (11, 11, False), (12, 1, True), (1, 12, True)],
)
def test_hide_is_against_spot_and_move_silently_against_listen(spot, listen, seen):
    # Ann has 10 + 5 and 10 + 3. The sentry's 11s tie both, and lose to her higher bonuses.
    assert noticed(with_ann(), "yard", Sentry_spot=spot, Sentry_listen=listen) == ["Sentry"] * seen


@pytest.mark.parametrize(("again", "seen"), [((9, 8), True), ((8, 9), False), ((7, 7, 9, 8), True)])
def test_a_tie_between_equal_bonuses_is_rolled_again(again, seen):
    game = with_ann(Roster((BY_NIGHT,), (Guard("Sentry", (YARD,), spot=5),)))
    assert noticed(game, "Yard", Sentry_spot=10, Sentry_listen=1, Sentry_spot_tie=again) == ["Sentry"] * seen
    assert sides(game, "Sentry spot") == sides(game, "Sentry spot tie") == {20}


def test_a_guard_with_no_numbers_is_one_creature_at_plus_zero():
    game = with_ann(Roster((BY_NIGHT,), (Guard("Sentry", (YARD,)),)))
    noticed(game, "Yard")
    assert [look.bonus for look in game.happened(SneakJudged)[0].lookouts] == [0, 0]
    game.do(SoundAlarm("Yard"))
    assert game["Sentry"].count == 1


@pytest.mark.parametrize(("die", "heard"), [(17, False), (18, True)])
def test_a_sleeper_only_listens_at_minus_10(die, heard):
    game = with_ann()
    assert noticed(game, "Loft", Hide=1, Cook_listen=die) == ["Cook"] * heard  # die + 6 − 10 against 13
    assert [look.sense for look in game.happened(SneakJudged)[0].lookouts] == [Stat.LISTEN]


@pytest.mark.parametrize("place", ["Kitchen", "Loft", "Moon"])
def test_players_see_the_same_whoever_is_there_and_whether_or_not_the_place_exists(place):
    def seen_after(target):
        game = with_ann()
        game.dice.always("Sentry spot", 20)
        game.do(Together((HeadFor(target), Choose("sneak"))), game.users["Ann"])
        viewers = (EVERYONE, viewer_for(game.scene, game.users["Ann"]))
        return [view(game.scene, viewer) for viewer in viewers], game.keys("Ann")

    assert seen_after(place) == seen_after("Yard")


def test_a_second_tap_is_refused_until_things_move_on():
    game = with_ann()
    for moving_on in (MoveClock(5), Approach("Yard"), HeadFor("Loft", "Ann")):
        game.choose("Ann", "sneak")
        with pytest.raises(RuleError, match="has made that try"):
            game.choose("Ann", "sneak")
        game.do(moving_on)


def test_the_button_goes_where_the_gm_said_and_ignores_an_entered_die():
    game = with_ann()
    game.do(Approach("kitchen"))
    game.dice.next("Hide", 2)
    game.choose("Ann", "sneak", roll=20)
    assert (game.happened(SneakJudged)[0].place, game.rolls("Hide")[0].die) == ("Kitchen", 2)


def test_an_alarm_sets_those_who_noticed_on_the_party():
    game = with_ann()
    noticed(game, "Loft", Cook_listen=20)
    game.do(Approach("Yard"))
    game.do(SoundAlarm(lead=40))
    runners = game.scene.layer(ChaseState).runners
    assert {game.scene.cast[who].name: (r.side, r.gap) for who, r in runners.items()} == {
        "Ann": (Side.FLEEING, 0),
        "Cook": (Side.PURSUING, 40),
    }
    assert (game["Cook"].count, list(posts(game))) == (3, ["Sentry"])
    assert SCENES.decode(SCENES.encode(game.scene)) == game.scene


def test_a_second_alarm_adds_to_the_chase_and_nobody_answers_twice():
    game = with_ann()
    game.do(SoundAlarm("Yard"))
    game.do(SoundAlarm("Loft"))
    assert len(game.scene.layer(ChaseState).on_side(Side.PURSUING)) == 2
    with pytest.raises(RuleError, match="Nobody is at Yard"):
        game.do(SoundAlarm("Yard"))


def test_a_table_can_have_the_alarm_raised_at_once():
    game = with_ann(alarm_at_once=True)
    noticed(game, "Yard", Sentry_spot=1, Sentry_listen=1)
    assert not game.scene.layer(ChaseState)
    noticed(game, "Yard", Sentry_spot=20)
    assert game.scene.layer(ChaseState).on_side(Side.PURSUING) == [game["Sentry"].id]


def test_after_the_chase_guards_go_back_unless_they_are_down():
    game = with_ann()
    for action in (
        SoundAlarm("Yard"),
        SoundAlarm("Loft"),
        Edit("Cook", condition=Condition.DEAD),
        EndChase(),
    ):
        game.do(action)
    game.do(StandDown())
    assert (list(posts(game)), "sneak" in game.keys("Ann")) == (["Sentry"], True)


def test_ending_the_guards_ends_a_scene_with_nothing_else():
    assert Game(StartGuards(SITE), EndGuards()).scene.over


def test_the_clock_opens_at_ten_at_night_and_can_be_set_to_any_day():
    starts = (None, MoveClock(to=0), MoveClock(to=90, day=3))
    minutes = [Game(StartGuards(SITE, start)).scene.layer(Guards).minute for start in starts]
    assert minutes == [22 * 60, 0, 2 * 24 * 60 + 90]


@pytest.mark.parametrize(("edge", "step"), [(MoveClock(to=0), -1), (MoveClock(to=DAY - 1, day=LAST_DAY), 1)])
def test_the_clock_stops_at_its_first_minute_and_its_last(edge, step):
    game = Game(StartGuards(SITE, edge))
    with pytest.raises(RuleError, match="The clock runs from"):
        game.do(MoveClock(step))


def test_the_gms_levers_pass_half_an_hour_and_an_hour():
    actions = {call.label: call.action for call in gm_calls(with_ann().scene)}
    assert (actions["Half an hour passes"], actions["An hour passes"]) == (MoveClock(30), MoveClock(60))


@pytest.mark.parametrize(("face", "place"), [(1, "Loft"), (2, "Yard"), (3, "Kitchen")])
def test_with_no_place_named_a_die_picks_the_way_in(face, place):
    game = with_ann()
    game.dice.otherwise = lambda throw: face
    game.choose("Ann", "sneak")
    assert game.happened(SneakJudged)[0].place == place


def test_naming_the_same_place_again_is_no_second_try():
    game = with_ann()
    game.do(HeadFor("Yard", "Ann"))
    game.choose("Ann", "sneak")
    game.do(HeadFor("the yard", "Ann"))
    assert "sneak" not in game.keys("Ann")


def test_anothers_leaving_gives_no_second_try():
    game = with_ann()
    game.join("Bob")
    game.choose("Ann", "sneak")
    game.do(Remove("Bob"))
    assert "sneak" not in game.keys("Ann")


def test_the_party_is_the_players_who_can_move_and_nobody_sneaks_in_a_chase():
    game = with_ann()
    game.add("Mule")
    game.join("Bob")
    game.do(Edit("Bob", condition=Condition.UNCONSCIOUS))
    game.do(SneakParty("Kitchen"))
    assert [judged.who for judged in game.happened(SneakJudged)] == [game["Ann"].id]
    game.do(MoveClock(1))
    game.do(SoundAlarm("Yard"))
    assert "sneak" not in game.keys("Ann")


@pytest.mark.parametrize(("roster", "ahead"), [(SITE, "Yard"), (EXAMPLE, None)])
def test_a_new_roster_keeps_the_place_ahead_only_if_it_has_it(roster, ahead):
    game = Game(StartGuards(SITE), Approach("Yard"), ChangeRoster(roster))
    assert game.scene.layer(Guards).ahead == ahead


def test_the_gm_sees_who_is_alerted_and_who_is_roused():
    game = with_ann()
    game.do(SoundAlarm("Yard"))
    noticed(game, "Loft", Cook_listen=20)
    guards = view(game.scene, viewer_for(game.scene, GM)).layer(GuardsView).guards
    assert [(g.name, g.roused, g.alerted) for g in guards] == [("Sentry", True, False), ("Cook", False, True)]


def test_all_of_a_squad_that_has_divided_go_back():
    game = with_ann()
    game.do(SoundAlarm("Loft"))
    divide(Play(game.scene), game["Cook"], 1)
    game.do(EndChase())
    game.do(StandDown())
    assert [character.name for character in game.scene.cast.values()] == ["Ann"]


def test_the_examples_rotation_has_each_face_of_a_d10_once():
    rotations = [duty for guard in EXAMPLE.guards for duty in guard.duties if duty.stops]
    assert [(duty.sides, [(stop.low, stop.high) for stop in duty.stops]) for duty in rotations] == [
        (10, [(1, 4), (5, 8), (9, 10)])
    ] * 2
