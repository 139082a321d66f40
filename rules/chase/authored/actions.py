"""Starting a chase that a GM has brought."""

from rules.chase.actions import LineUp, start_chase
from rules.chase.authored.cards import CardChase
from rules.chase.authored.course import Course, Procedure
from rules.chase.authored.points import PointChase
from rules.chase.authored.table import TableChase
from rules.core.errors import RuleError
from rules.core.play import Action, Play

_KINDS: dict[Procedure, type[CardChase | PointChase | TableChase]] = {
    Procedure.CARDS: CardChase,
    Procedure.POINTS: PointChase,
    Procedure.TABLE: TableChase,
}


class StartAuthoredChase(Action, frozen=True, tag="start-authored-chase"):
    """Start a chase over a GM's own obstacles."""

    course: Course
    procedure: Procedure
    line_up: LineUp = LineUp()

    def perform(self, play: Play) -> None:
        self.course.validate()
        if self.procedure is not Procedure.TABLE and len(self.course.obstacles) < 2:
            raise RuleError(f"A chase by {self.procedure} needs two obstacles at least. Add another.")
        start_chase(play, _KINDS[self.procedure](course=self.course), self.line_up)
