"""A player's own idea, in place of an obstacle's checks."""

import pytest

from rules.chase.authored.course import Procedure
from rules.gm_calls import gm_calls
from rules.ideas.layer import Propose
from tests.rules.chase.authored.setups import gates, place, started


@pytest.mark.parametrize("procedure", [Procedure.CARDS, Procedure.POINTS])
@pytest.mark.parametrize(("roll", "reached"), [(20, 1), (1, 0)])
def test_an_idea_that_closes_is_worth_a_card_or_a_point(procedure, roll, reached):
    game = started(procedure, gates(6, points=1), "Ann")
    game.do(Propose("I surf the barrow"), game.users["Ann"])
    for label in ("Gain ground", "Fair"):
        game.do(next(call.action for call in gm_calls(game.scene) if call.label.startswith(label)))
    game.choose("Ann", "idea", roll=roll)
    assert place(game, "Ann") == reached
