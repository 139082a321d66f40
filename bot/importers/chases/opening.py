"""The action that starts a chase as it was read, with its hazard and its hook."""

from bot.importers.chases.reading import HAZARDS, ChaseReading
from rules.chase.actions import LineUp
from rules.chase.authored.actions import StartAuthoredChase
from rules.chase.authored.course import Procedure
from rules.core.gm_actions import Together
from rules.core.narration import Narrate
from rules.core.play import Action


def opening(reading: ChaseReading, procedure: Procedure, line_up: LineUp) -> Action:
    """All that a reading asks for, as one step. One with a fault is refused."""
    reading.require_playable()
    steps: list[Action] = [StartAuthoredChase(reading.course, procedure, line_up)]
    if hazard := reading.headers.get("hazard"):
        steps.append(HAZARDS[hazard])
    if hook := reading.headers.get("hook"):
        steps.append(Narrate(hook))
    return Together(tuple(steps))
