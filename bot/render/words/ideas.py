"""Words for a player's own idea."""

from bot.render.text import plain
from bot.render.words.telling import Emphasis, Panel, describe, emphasis, name, tell
from rules.ideas.attempts import KEY
from rules.ideas.layer import IdeasView
from rules.ideas.state import IdeaRefused, IdeaTried
from rules.view import View


@describe.register
def _ideas(layer: IdeasView, view: View) -> Panel:
    return Panel(
        lines=[
            " · ".join(filter(None, (f"💡 {name(view, who)}: “{plain(idea.words)}”", idea.roll, idea.result)))
            for who, idea in layer.ideas.items()
        ]
    )


@emphasis.register
def _buttons(layer: IdeasView) -> Emphasis:
    return Emphasis(urgent=(KEY,))


@tell.register
def _tried(event: IdeaTried, view: View) -> str:
    return f"“{plain(event.words)}” {'came off' if event.success else 'came to nothing'}"


@tell.register
def _refused(event: IdeaRefused, view: View) -> str:
    return f"“{plain(event.words)}” was ruled out, and cost nothing"
