"""One alley, crossed on request with no chase."""

import pytest

from rules.chase.route.events import WayTaken
from rules.chase.route.lone import cross_one_alley
from rules.chase.route.plans import Means
from rules.core.choices import Entry
from rules.core.districts import District
from rules.core.play import Play
from tests.kit import Game, sheet


@pytest.mark.parametrize("district", District)
def test_the_alley_is_tried_and_not_gone_round(district):
    for seed in range(20):
        play = Play(Game(seed=bytes([seed])).scene)
        cross_one_alley(play, sheet("Ann"), district, None, None, Entry())
        [taken] = (event for event in play.events if isinstance(event, WayTaken))
        assert taken.means is not Means.ROUND
