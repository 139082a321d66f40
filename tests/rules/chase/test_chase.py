import pytest

from rules.chase.layer import ChaseView
from rules.chase.rulings import LetLoose, Reposition
from rules.core.errors import RuleError
from rules.core.gm_actions import Condition, Edit, Remove
from rules.core.rounds import awaited
from rules.gm_calls import gm_calls
from rules.view import view
from tests.rules.chase.setups import chase


def labels(game):
    return [call.label for call in gm_calls(game.scene)]


def caught():
    game = chase(lead=20)
    game.choose("Ann", "run", roll=20)
    game.dice.always("grapple", 1)
    game.choose("Ann", "tackle", roll=20, chase_roll=20)
    return game


def test_the_card_asks_the_gm_at_once_to_confirm_the_first_spell_cast_or_to_say_it_did_nothing():
    game = chase()
    game.choose("Vex", "spell.web")
    game.choose("Ann", "spell.hold")
    assert [call.label for call in gm_calls(game.scene) if call.on_card] == ["Confirm web", "No effect"]
    assert [decision.urgent for decision in awaited(game.scene)] == [True]


def test_the_gm_can_give_the_trail_back_only_to_one_who_lost_it():
    game = chase()
    game.join("Bob")
    game.do(Reposition("Ann", gap=500))
    game.next_round()
    assert [label for label in labels(game) if "trail" in label] == ["Ann finds the trail"]


def test_when_a_catch_has_ended_the_scene_the_gm_can_still_give_the_caught_a_try():
    assert labels(caught()) == ["Vex tries to break free", "Start a fight"]


def test_the_helpless_get_no_try():
    game = caught()
    game.do(Edit("Vex", condition=Condition.UNCONSCIOUS))
    assert "Vex tries to break free" not in labels(game)
    with pytest.raises(RuleError, match="no state to break free"):
        game.do(LetLoose("Vex"))


def test_a_pursuer_whose_quarry_is_caught_by_another_has_nothing_to_do():
    game = chase(lead=20)
    game.add("Imp")
    game.join("Bob")
    game.join("Cy")
    game.choose("Imp", "split")
    for name in ("Ann", "Bob"):
        game.choose(name, "follow", target="Imp")
    game.choose("Ann", "run", roll=20)
    game.dice.always("grapple", 1)
    game.choose("Ann", "tackle", roll=20, chase_roll=20)
    assert game.awaited() == [("Cy", "act")]


def test_pursuers_are_awaited_while_the_gm_has_yet_to_add_a_quarry():
    game = chase()
    game.do(Remove("Vex"))
    assert game.awaited() == [("Ann", "act")]


def test_the_view_shows_the_feet_gained_since_the_round_before():
    game = chase()
    game.choose("Ann", "run", roll=20)
    game.next_round()
    ann = view(game.scene).layer(ChaseView).standing.runners[game["Ann"].id]
    assert (ann.gap, ann.gained, ann.fighting) == (60, 30, False)
