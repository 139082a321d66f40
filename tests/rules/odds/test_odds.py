from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chase.actions import LineUp
from rules.chase.rulings import ConfirmSpell, Reposition
from rules.chase.score.actions import StartScoreChase
from rules.chase.score.maths import Streets
from rules.odds.exact import exact_outlook
from rules.odds.simulated import Trials
from tests.kit import Game, sheet
from tests.rules.chase.setups import chase, fleeing


def alone(speed=30, quarry_speed=30, lead=90, grapple=0, **options):
    game = Game(StartScoreChase(LineUp(lead=lead, quarry=sheet("Vex", speed=quarry_speed))), **options)
    game.join("Ann", {"grapple": grapple}, speed=speed)
    return game


def simulated(game, count):
    trials = Trials(game.scene)
    for _ in range(count):
        list(trials.play())
    return trials.outlook


FIGURES = [({}, 0.382), ({"speed": 20}, 0.041), ({"speed": 40}, 0.769), ({"miss_widens": False}, 0.912)]


def test_one_default_pursuer_reaches_the_quarry_as_often_as_the_rules_say():
    [reach] = exact_outlook(alone().scene).reach.values()
    assert reach == pytest.approx(488488979 / 1280000000, abs=1e-12)


@pytest.mark.parametrize(("options", "figure"), FIGURES)
def test_exact_odds_and_simulated_play_both_give_the_published_figures(options, figure):
    game = alone(**options)
    exact, played = exact_outlook(game.scene), simulated(game, 1500)
    assert round(exact.reach[game["Ann"].id], 3) == figure
    assert played.reach[game["Ann"].id] == pytest.approx(figure, abs=0.04)  # three standard errors
    assert played.catch == pytest.approx(exact.catch, abs=0.04)


def by_icepool(speed, quarry_speed, lead, rounds, grapple):
    """The chances of contact and of a catch, worked out from the rules' text and not from our code."""
    d20 = icepool.d20
    closes = d20 + speed // 5 >= 10 + quarry_speed // 5
    touches = d20.map(lambda die: die == 20 or (die != 1 and die + grapple + 2 >= 10))
    margin = d20 + grapple - d20
    holds = margin.map(lambda m: (grapple > 0 if grapple else icepool.Reroll) if m == 0 else m > 0)
    tackles = icepool.map(lambda touch, hold: touch and hold, touches, holds)

    def round_(fate, gap, touched, success, tackle):
        if fate != "running":
            return fate, 0, touched
        gap = gap - speed if success else gap + quarry_speed
        if gap <= 0:
            return ("caught", 0, True) if tackle else (fate, quarry_speed, True)
        return ("lost", 0, touched) if gap >= max(180, 2 * lead) else (fate, gap, touched)

    state = icepool.Die([("running", lead, False)])
    for _ in range(rounds):
        state = icepool.map(lambda s, *dice: round_(*s, *dice), state, closes, tackles, star=False).simplify()
    return Fraction(state.marginals[2].probability(True)), Fraction(state.marginals[0].probability("caught"))


feet = st.integers(3, 12).map(lambda fives: fives * 5)


@settings(max_examples=25)
@given(feet, feet, st.integers(1, 15).map(lambda tens: tens * 10), st.integers(1, 8), st.integers(-4, 8))
def test_exact_odds_equal_an_independent_calculation(speed, quarry_speed, lead, rounds, grapple):
    game = alone(speed, quarry_speed, lead, grapple, last_round=rounds)
    outlook = exact_outlook(game.scene)
    reach, catch = by_icepool(speed, quarry_speed, lead, rounds, grapple)
    assert (outlook.reach[game["Ann"].id], outlook.catch) == pytest.approx((reach, catch), abs=1e-9)
    assert sum(outlook.endings.values()) == pytest.approx(1)


def test_exact_odds_agree_with_play_from_the_middle_of_a_round():
    game = chase(streets=Streets.NARROW, last_round=3)
    game.join("Bob", speed=40)
    game.join("Cy")
    game.choose("Ann", "run", roll=20)
    game.do(Reposition("Cy", gap=0))
    exact, played = exact_outlook(game.scene), simulated(game, 1000)
    assert played.catch == pytest.approx(exact.catch, abs=0.05)
    assert played.endings == pytest.approx(exact.endings, abs=0.05)
    assert exact.reach[game["Cy"].id] == played.reach[game["Cy"].id] == 1


def test_a_pending_tactic_counts_for_one_check():
    game = alone(lead=60, last_round=2)
    game.choose("Vex", "daring", roll=20)
    assert exact_outlook(game.scene).reach[game["Ann"].id] == pytest.approx(0.35 * 0.55)


def test_the_likely_end_is_the_median_round():
    assert exact_outlook(alone(lead=30, speed=100, grapple=30).scene).likely_end == 1
    assert exact_outlook(alone(lead=300, lost_at=0, last_round=5).scene).likely_end == 5


def test_what_cannot_be_worked_out_exactly_is_left_to_simulation():
    hasted = alone()
    hasted.do(ConfirmSpell("haste", targets="Ann"))
    for game in (hasted, fleeing(), alone(cunning=True), alone(last_round=0)):
        assert exact_outlook(game.scene) is None


def test_simulation_leaves_the_scene_alone_and_ignores_its_seed():
    game, other = alone(), alone(seed=b"other")
    assert simulated(game, 20) == simulated(other, 20)
    assert game.scene == alone().scene


def test_a_cunning_quarry_escapes_more_often_than_a_plain_one():
    def caught(cunning):
        quarry = sheet("Vex", {"tumble": 15, "str": 1})
        game = Game(StartScoreChase(LineUp(quarry=quarry), Streets.NARROW), cunning=cunning)
        for name in ("Ann", "Bob"):
            game.join(name)
        return simulated(game, 300).catch

    assert caught(True) < caught(False) - 0.1
