from rules.core.events import Audience, Said
from rules.core.journal import SECRETS_KEPT
from rules.core.play import Play
from rules.core.signals import StayedPut
from tests.kit import Game


def test_the_newest_secrets_are_kept_and_all_are_counted():
    play = Play(Game().scene)
    said = [Said(str(nth), audience=Audience.GM) for nth in range(SECRETS_KEPT + 3)]
    for secret in said:
        play.emit(secret)
    journal = play.scene.journal
    assert (journal.secrets, journal.secret_count, journal.log) == (tuple(said[3:]), len(said), ())


def test_a_signal_between_layers_is_not_recorded():
    play = Play(Game().scene)
    play.emit(StayedPut())
    assert (play.events, play.scene.journal.log) == ([], ())


def test_each_throw_is_a_new_die_but_a_lasting_one_is_the_same_in_any_round():
    play = Play(Game().scene)
    assert len({play.die(10**9, "t") for _ in range(5)}) == 5
    face = play.lasting_die(10**9, "t")
    play.scene.round += 1
    assert play.lasting_die(10**9, "t") == face
