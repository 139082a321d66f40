"""Starting a score chase, and changing its streets and scores."""

from msgspec import field

from rules.chase.actions import LineUp, start_chase
from rules.chase.score.layer import ScoreChase
from rules.chase.score.maths import Streets
from rules.chase.state import ChaseState
from rules.core.errors import RuleError
from rules.core.events import Edited
from rules.core.layer import CrowdDensity
from rules.core.play import Action, Play
from rules.core.scene import Who


class StartScoreChase(Action, frozen=True, tag="start-score-chase"):
    """Start a chase by the score rules."""

    line_up: LineUp = LineUp()
    streets: Streets = Streets.AVERAGE
    crowd_density: CrowdDensity = field(default=CrowdDensity.SPARSE, name="throng")

    def perform(self, play: Play) -> None:
        start_chase(play, ScoreChase(streets=self.streets, crowd_density=self.crowd_density), self.line_up)


def _score_chase(play: Play) -> ScoreChase:
    chase = play.scene.require(ChaseState)
    if not isinstance(chase, ScoreChase):
        raise RuleError(
            "Streets, crowds and scores belong to the score rules, and this chase follows a route."
        )
    return chase


class SetTerrain(Action, frozen=True, tag="set-terrain"):
    """Change the streets or the crowd."""

    streets: Streets | None = None
    crowd_density: CrowdDensity | None = field(default=None, name="throng")

    def perform(self, play: Play) -> None:
        chase = _score_chase(play)
        chase.streets, chase.crowd_density = (
            self.streets or chase.streets,
            self.crowd_density or chase.crowd_density,
        )
        play.emit(Edited())


class SetScore(Action, frozen=True, tag="set-score"):
    """Set a runner's chase score, before streets and crowds."""

    who: Who
    score: int

    def perform(self, play: Play) -> None:
        character = play.scene.find(self.who)
        _score_chase(play).scores[character.id] = self.score
        play.emit(Edited(who=character.id))
