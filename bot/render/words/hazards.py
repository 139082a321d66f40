"""Words for what every hazard shares."""

from bot.render.words.telling import tell
from rules.hazards.hazard import CrossedHazard, HazardEnded
from rules.view import View


@tell.register
def _crossed(event: CrossedHazard, view: View) -> str:
    return f"went into the {event.title}" if event.inside else f"got out of the {event.title}"


@tell.register
def _ended(event: HazardEnded, view: View) -> str:
    return f"The {event.title} is behind you."
