from rules.codec import decode_action, encode
from rules.gm_actions import NextRound, Pause, Together


def test_actions_taken_together_are_stored_however_deeply_they_nest():
    action = Together((Pause(True), Together((NextRound(), Pause()))))
    assert decode_action(encode(action)) == action
