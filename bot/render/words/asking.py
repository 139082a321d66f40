"""Words for the checks that a GM calls for."""

from bot.render.text import signed
from bot.render.words.telling import Panel, describe, tell
from rules.asking.asked import Asked, BonusLacking, Untrained
from rules.asking.layer import AskingView
from rules.view import View


def asked_words(asked: Asked) -> str:
    """A check, with its modifier and its DC."""
    modifier = f" at {signed(asked.modifier)}" if asked.modifier else ""
    return f"**{asked.purpose}**{modifier}" + ("" if asked.dc is None else f", DC {asked.dc}")


@describe.register
def _asking(layer: AskingView, view: View) -> Panel:
    return Panel(lines=[f"🎲 Roll {asked_words(asked)}" for asked in layer.asked])


@tell.register
def _untrained(event: Untrained, view: View) -> str:
    return f"is not trained in {event.skill}"


@tell.register
def _lacking(event: BonusLacking, view: View) -> str:
    return f"no {event.skill} bonus known, so +0"
