"""What the GM can do to any hazard."""

from collections.abc import Iterator

from rules.core.cast import single_out
from rules.core.choices import GmCall
from rules.core.errors import RuleError
from rules.core.play import Action, Play
from rules.core.scene import Scene
from rules.hazards.hazard import Hazard, Presence


def _hazard(scene: Scene, title: str) -> Hazard[Presence]:
    for layer in scene.active:
        if isinstance(layer, Hazard) and layer.title == title:
            return layer
    raise RuleError(f"There is no {title} here. The GM starts one with /{title}.")


class CrossHazard(Action, frozen=True, tag="cross-hazard"):
    """Put the named characters inside a hazard, or outside it, at no cost to them."""

    title: str
    names: str
    inside: bool

    def perform(self, play: Play) -> None:
        hazard = _hazard(play.scene, self.title)
        movers = [c for c in single_out(play, self.names) if hazard.holds(c) != self.inside]
        if not movers:
            raise RuleError(f"They are {'in' if self.inside else 'out of'} the {self.title} already.")
        for character in movers:
            hazard.cross(play, character, inside=self.inside)


class EndHazard(Action, frozen=True, tag="end-hazard"):
    """End the hazard with this title."""

    title: str

    def perform(self, play: Play) -> None:
        _hazard(play.scene, self.title).end(play)


def ending(title: str, *, on_card: bool) -> Iterator[GmCall]:
    """The GM's call that ends a hazard."""
    yield GmCall(f"end-{title}", f"End the {title}", EndHazard(title), on_card)
