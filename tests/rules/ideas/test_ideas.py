"""M6: a player's own idea."""

import pytest

from rules import LineUp, NextRound, RuleError, Sheet, StartScoreChase
from rules.core.gm_actions import Edit
from rules.core.play import TIMER
from rules.core.sheet import Stat
from rules.gm_calls import gm_calls
from rules.hazards.fire.actions import StartFire
from rules.ideas.guessing import likely_roll
from rules.ideas.layer import Ideas, Propose
from tests.kit import Game
from tests.rules.chase.moments.setups import gaps, lively
from tests.rules.combat.setups import brawl


def on_card(game):
    return {call.label: call.action for call in gm_calls(game.scene) if call.on_card}


def priced(game, words, *taps):
    game.do(Propose(words), game.users["Ann"])
    for label in taps:
        game.do(on_card(game)[label])
    return game


def chase():
    return lively(StartScoreChase(LineUp(quarry=Sheet("Vex"))), "Ann", "Bob")


@pytest.mark.parametrize(
    ("words", "stat"),
    [
        ("Stop, thief!", Stat.DIPLOMACY),
        ("I shoot my crossbow", Stat.DEXTERITY),
        ("cast Grease", Stat.REFLEX),
        ("I cast sleep", Stat.WILL),
        ("swing across on the bell rope", Stat.USE_ROPE),
        ("surf the barrow", Stat.BALANCE),
    ],
)
def test_the_words_suggest_a_roll(words, stat):
    assert likely_roll(words) is stat


@pytest.mark.parametrize(
    ("result", "roll", "after"),
    [
        ("Gain ground", 15, [50, 90]),
        ("Hinder", 15, [70, 70]),
        ("It works", 15, [90, 90]),
        ("Hinder", 14, [120, 90]),
    ],
)
def test_two_taps_price_it_and_it_is_the_rounds_move(result, roll, after):
    game = priced(chase(), "surf the barrow", result, "Fair · DC 15")
    game.choose("Ann", "idea", roll=roll)
    assert (gaps(game, "Ann", "Bob"), game["Ann"].acted, game.scene.layer(Ideas)) == (after, True, None)


def test_a_shot_adds_base_attack_and_deals_a_d8():
    game = brawl()
    game["Ann"].sheet = Sheet("Ann", bab=3, abilities={Stat.DEXTERITY: 14})
    game.dice.always("blow damage", 8)
    priced(game, "shoot him", "Damage", "Fair · DC 15").choose("Ann", "idea", roll=10)
    assert (game.rolls("idea")[0].total, game["Vex"].damage) == (15, 8)


@pytest.mark.parametrize(("save", "prone"), [(15, False), (14, True)])
def test_against_a_spell_it_is_the_target_who_rolls(save, prone):
    game = priced(chase(), "cast grease", "Trip", "Fair · DC 15")
    game.dice.always("save", save)
    game.choose("Ann", "idea")
    assert (game.rolls("save")[0].who, game["Vex"].prone) == (game["Vex"].id, prone)


def test_in_a_hazard_with_no_foe_it_can_only_work_or_not():
    game = Game(StartFire())
    game.join("Ann")
    assert list(on_card(priced(game, "kick the shutters in"))) == ["It works", "No"]


def test_a_timer_keeps_an_unpriced_idea_and_rolls_a_priced_one():
    game = priced(chase(), "surf the barrow")
    game.do(NextRound(), TIMER)
    assert (None, "price an idea") in game.awaited()
    for label in ("Hinder", "Easy · DC 10"):
        game.do(on_card(game)[label])
    game.do(NextRound(), TIMER)
    assert len(game.rolls("idea")) == 1


def test_a_refusal_costs_nothing_and_another_choice_takes_an_idea_back():
    game = priced(chase(), "fly", "No")
    assert not game["Ann"].acted
    priced(game, "fly higher").choose("Ann", "run")
    assert game.scene.layer(Ideas) is None
    with pytest.raises(RuleError, match="no action left"):
        priced(game, "fly again")


def test_no_foe_saves_against_a_spell_that_only_helps():
    game = priced(chase(), "cast haste on myself", "Gain ground")
    game.choose("Ann", "idea")
    assert (game.rolls("save"), gaps(game, "Ann")) == ([], [50])


def test_in_a_fight_a_priced_idea_waits_for_its_turn():
    game = brawl()
    game.do(Edit("Vex", initiative=50))
    priced(game, "swing from the sign", "Trip", "Easy · DC 10")
    assert game.awaited() == [("Vex", "take their turn")]
