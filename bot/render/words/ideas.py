"""Words for a player's own idea."""

from bot.render.text import plain
from bot.render.words.telling import Emphasis, Panel, describe, emphasis, name, tell
from rules.ideas.attempts import KEY
from rules.ideas.layer import IdeasView, IdeaView
from rules.ideas.state import IdeaRefused, IdeaTried
from rules.view import View


@describe.register
def _ideas(layer: IdeasView, view: View) -> Panel:
    def line(who: int, idea: IdeaView) -> str:
        pricing = "**being priced**" if who == layer.pricing and len(layer.ideas) > 1 else ""
        parts = (f"💡 {name(view, who)}: “{plain(idea.words)}”", plain(idea.roll), idea.result, pricing)
        return " · ".join(filter(None, parts))

    return Panel(lines=[line(who, idea) for who, idea in layer.ideas.items()])


@emphasis.register
def _buttons(layer: IdeasView) -> Emphasis:
    return Emphasis(urgent=(KEY,))


@tell.register
def _tried(event: IdeaTried, view: View) -> str:
    return f"“{plain(event.words)}” {'came off' if event.success else 'came to nothing'}"


@tell.register
def _refused(event: IdeaRefused, view: View) -> str:
    return f"“{plain(event.words)}” was ruled out, and cost nothing"
