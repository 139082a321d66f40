from rules.core.choices import Entry
from rules.core.events import Joined
from rules.core.gm_actions import AddNpc, NextRound, Together
from rules.core.play import TIMER
from rules.core.player_actions import Choose, GiveBonuses, Join
from rules.core.sheet import Stat
from rules.hazards.sewer import StartSewer
from rules.history import Taken, replay, with_bonuses_known, without_moves_of
from tests.kit import GM, Game, sheet
from tests.rules.chase.setups import chase, gap

ANN, BOB = 100, 101
CLOSE_IN = Choose("run", entry=Entry(20))


def replayed(game, past):
    steps = replay(game.scene, past, game.dice).steps
    game.scene = steps[-1][1].scene
    return [taken for taken, _ in steps]


def test_each_action_is_taken_again_in_its_own_round():
    game = chase()
    first, second = Taken(ANN, CLOSE_IN, 1), Taken(ANN, CLOSE_IN, 2)
    assert replayed(game, [first, second]) == [first, Taken(TIMER, NextRound(), 1), second]
    assert gap(game) == 90 - 2 * 30


def test_an_action_that_is_no_longer_legal_or_whose_round_has_passed_is_dropped():
    run, close = Taken(ANN, CLOSE_IN, 1), Taken(GM, NextRound(), 1)
    assert replayed(chase(), [run, run, close, run]) == [run, close]


def test_striking_out_a_characters_moves_keeps_their_joining_and_all_that_others_did():
    game = chase()
    game.join("Bob")
    bonuses = GiveBonuses({Stat.JUMP: 3})
    past = [
        Taken(ANN, Choose("run", joining=sheet("Ann")), 1),
        Taken(ANN, Together((bonuses, CLOSE_IN)), 1),
        Taken(GM, Choose("run", "Ann"), 1),
        Taken(BOB, CLOSE_IN, 1),
        Taken(GM, Choose("run", "Vex"), 1),
    ]
    kept = (without_moves_of(game.scene, game["Ann"].id, taken) for taken in past)
    assert [taken.action for taken in kept if taken] == [
        Join(sheet("Ann")),
        Together((bonuses,)),
        CLOSE_IN,
        Choose("run", "Vex"),
    ]


def test_a_bonus_given_late_goes_in_as_soon_as_its_character_has_joined():
    ann = (Joined("Ann", who=2),)
    past = [
        Taken(BOB, Join(sheet("Bob")), 1),
        Taken(ANN, Join(sheet("Ann")), 1, ann),
        Taken(GM, StartSewer(), 1),
    ]
    fix = GiveBonuses({Stat.FORTITUDE: 4}, who=2)
    joined = Taken(ANN, Join(sheet("Ann", fix.bonuses)), 1, ann)
    assert with_bonuses_known(Game().scene, past, fix) == [past[0], joined, Taken(TIMER, fix, 1), past[2]]


def test_a_bonus_for_an_npc_is_known_in_the_step_that_adds_it():
    added, fix = AddNpc(sheet("Ox")), GiveBonuses({Stat.FORTITUDE: 4}, who=1)
    assert with_bonuses_known(Game().scene, [Taken(GM, added, 1, (Joined("Ox", who=1),))], fix)[
        0
    ].action == Together((added, fix))
