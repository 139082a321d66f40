"""The GM's answers to an idea."""

from msgspec import structs

from rules.core.errors import RuleError
from rules.core.events import Edited
from rules.core.play import Action, Play
from rules.ideas.state import IdeaRefused, IdeasState, Result


class PriceIdea(Action, frozen=True, tag="price-idea"):
    """Set what is given of an idea's roll, result and DC."""

    lapses = True
    who: int
    stat: str | None = None
    result: Result | None = None
    dc: int | None = None

    def perform(self, play: Play) -> None:
        ideas = play.scene.require(IdeasState).ideas
        if not (idea := ideas.get(self.who)):
            raise RuleError("That idea is no longer open.")
        ideas[self.who] = structs.replace(
            idea, stat=self.stat or idea.stat, result=self.result or idea.result, dc=self.dc or idea.dc
        )
        play.emit(Edited(who=self.who))


class RefuseIdea(Action, frozen=True, tag="refuse-idea"):
    """Say no to an idea."""

    lapses = True
    who: int

    def perform(self, play: Play) -> None:
        if not (idea := play.scene.require(IdeasState).ideas.pop(self.who, None)):
            raise RuleError("That idea is no longer open.")
        play.emit(IdeaRefused(idea.words, who=self.who))
