from rules.chase.route.tables import Span
from rules.chase.rulings import ConfirmSpell
from rules.core.choices import Decision, Press
from rules.core.events import Audience, Said
from rules.core.gm_actions import ChangeGm, Office
from rules.core.play import Play
from rules.core.player_actions import ChangeHp
from rules.view import Wounds, view, viewer_for
from tests.kit import GM, Game
from tests.rules.chase.route.ground import Run, alley
from tests.rules.chase.setups import chase


def test_a_secret_is_seen_by_the_gm_and_by_the_one_player_that_it_is_for():
    game = chase()
    game.join("Bob")
    ann = game["Ann"].id
    play = Play(game.scene)
    play.emit(Said("of Ann", who=ann, audience=Audience.GM))
    play.emit(Said("to Ann", who=ann, audience=Audience.PLAYER))
    play.emit(Said("to nobody", audience=Audience.PLAYER))
    users = (GM, game.users["Ann"], game.users["Bob"], 999)
    seen = [[said.words for said in view(game.scene, viewer_for(game.scene, user)).secrets] for user in users]
    assert seen == [["of Ann", "to Ann", "to nobody"], ["to Ann"], [], []]
    assert view(game.scene).secrets == ()


def test_an_effects_rounds_left_count_this_one():
    game = chase(lead=300)
    game.do(ConfirmSpell("haste", targets="Ann", rounds=3))
    game.next_round()
    assert view(game.scene).figures[game["Ann"].id].effects == (("haste", 2),)


def test_one_point_of_nonlethal_damage_shows_as_a_wound():
    game = Game()
    game.add("Ox", hp=20)
    game.do(ChangeHp("Ox", nonlethal=1))
    assert view(game.scene).figures[game["Ox"].id].wounds is Wounds.HURT


def test_a_decision_is_its_characters_players_and_otherwise_the_first_gms():
    game = chase()
    game.do(ChangeGm(2, Office.ADD))
    decisions = [Decision(who, "act") for who in (game["Ann"].id, game["Vex"].id, None)]
    assert view(game.scene).deciders(decisions) == [game.users["Ann"], GM]


def test_the_card_has_one_button_for_each_offer_or_menu_of_those_awaited():
    game = chase(lead=20)
    game.join("Bob")
    game.choose("Ann", "run", roll=20)
    keys = [control.key for control in view(game.scene).controls]
    assert sorted(keys) == ["Spell", "daring", "fight", "hold-off", "run", "tackle"]


def test_offers_that_share_a_menu_are_one_button():
    run = Run(alley(Span.LADDER))
    assert [control.press for control in view(run.scene).controls if control.key == "Ladder"] == [Press.MENU]
