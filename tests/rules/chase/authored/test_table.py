"""Complications rolled from a table."""

import pytest

from rules.chase.authored.course import Course, Mishap, Obstacle, Procedure, Way
from rules.core.sides import Side
from rules.odds.exact import exact_outlook
from tests.rules.chase.authored.setups import CLIMB, chase, runner, started

DOGS = Obstacle("Dogs", (Way(("tumble",), 10, mishaps=(Mishap(1, 1, 4, feet=5),)),), faces=(1, 2))
TABLE = Course((DOGS, Obstacle("Wall", (CLIMB,), faces=(3, 3)), Obstacle("Open ground", faces=(11, 20))))


def showing(face, *players, **options):
    """Round 2, with the players just joined and NPCs who pass every complication."""
    game = started(Procedure.TABLE, TABLE, **options)
    game.dice.always("approach", 20)
    game.dice.always("complication", face)
    game.next_round()
    for name in players:
        game.join(name, hp=20)
    return game


@pytest.mark.parametrize(
    ("face", "text"), [(2, "Dogs"), (3, "Wall"), (4, "The way is clear."), (20, "Open ground")]
)
def test_the_row_is_rolled_in_place_of_a_moment(face, text):
    game = showing(face, "Ann", moments=True)
    assert (chase(game).moment_text(game.scene), chase(game).moment_now(game.scene)) == (text, None)


@pytest.mark.parametrize(("roll", "gap", "damage"), [(10, 60, 0), (9, 65, 3)])
def test_a_runner_meets_it_and_then_makes_the_chase_check(roll, gap, damage):
    game = showing(1, "Ann")
    game.dice.always("mishap damage", 3)
    game.choose("Ann", "way-0-0", roll=roll, chase_roll=10)
    assert (runner(game, "Ann").gap, game["Ann"].damage) == (gap, damage)


def test_run_does_not_dodge_it_and_a_row_with_no_cost_costs_10_ft():
    game = showing(3, "Ann")
    game.dice.next("approach", 20, 14)
    game.choose("Ann", "run", roll=10)
    assert runner(game, "Ann").gap == 70


def test_those_who_flee_together_share_lost_feet():
    game = showing(3, "Ann", "Bob", party=Side.FLEEING)
    game.choose("Ann", "way-1-0", roll=14)
    assert runner(game, "Vex").gap == 85


def test_its_odds_are_not_those_of_a_plain_score_chase():
    assert exact_outlook(showing(1, "Ann").scene) is None
