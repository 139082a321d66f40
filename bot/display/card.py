"""The public card and the reminder, made from the channel's view."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.display.lines import character_lines, conditions, news_by_character, panels_of
from bot.ui.components import ROW_WIDTH, ROWS, Button, Row, address, in_rows
from bot.ui.text import clip, listing, mention, pages, width
from bot.words.core import ASSUMED
from bot.words.telling import Panel, name, tell
from rules.choices import Decision, Press
from rules.rounds import ACT, NEXT_ROUND
from rules.view import View

PICTURE_NAME = "round.png"
_BODY_LIMIT = 4000
_HEAD_LIMIT = 1200
_MOST_HEADLINES = 5
_MOST_CONTROLS = (ROWS - 1) * ROW_WIDTH - 2  # with room for Join and More…
_LIVE, _SPENT = discord.Colour(0xE8A33D), discord.Colour(0x6B7280)


def title(view: View, panels: Sequence[Panel]) -> str:
    """The round, and where it is."""
    last = next((panel.last_round for panel in panels if panel.last_round), None)
    round_ = f"Round {view.round}" + (f" of {last}" if last and last >= view.round else "")
    state = "over" if view.over else "paused" if view.paused else ""
    return " · ".join(filter(None, (round_, *(panel.heading for panel in panels), state)))


def card_embed(
    view: View, notice: str = "", *, pictured: bool = False, closed: bool = False
) -> discord.Embed:
    """The card. A `closed` one is the record of its round."""
    panels = panels_of(view)
    earlier = () if closed or view.over else news_by_character(view.recent).get(None, ())
    headlines = [tell(event, view) for event in (*earlier, *news_by_character(view.log).get(None, ()))]
    head = [notice, *(line for panel in panels for line in panel.lines), *headlines[-_MOST_HEADLINES:]]
    top = pages(filter(None, head), _HEAD_LIMIT)[0]
    foot = [] if closed else _waiting(view)
    room = _BODY_LIMIT - width("\n".join((*top, *foot)))
    body = "\n".join((*top, *_fit(character_lines(view, panels, closed=closed), room), *foot))
    colour = _SPENT if closed or view.over or view.paused else _LIVE
    embed = discord.Embed(title=clip(title(view, panels), 256), description=body, colour=colour)
    if not closed and (footer := _footer(view, body)):
        embed.set_footer(text=footer)
    if pictured:
        embed.set_image(url=f"attachment://{PICTURE_NAME}")
    return embed


def _fit(characters: list[tuple[str, str]], room: int) -> list[str]:
    """Everything if it fits; or else the lines without their news; or else as many of those as do."""
    everything = [line for pair in characters for line in pair if line]
    if width("\n".join(everything)) <= room:
        return everything
    first = pages((line for line, _ in characters), room)[0]
    left_out = len(characters) - len(first)
    return [*first, f"…and {left_out} more. More… lists everyone."] if left_out else first


def waiting_words(view: View, decision: Decision) -> str:
    """One open decision, in a sentence."""
    return f"Waiting for {name(view, decision.who) if decision.who else 'the GM'} to {decision.what}."


def _waiting(view: View) -> list[str]:
    """The decisions that an hourglass alone would not explain."""
    unusual = [
        d
        for d in view.awaited
        if d.what != ACT and d != NEXT_ROUND and (view.turn is None or d.who != view.turn)
    ]
    return [f"*{waiting_words(view, decision)}*" for decision in unusual[:3]]


def _waits_for_gm(view: View) -> bool:
    return view.has_rounds and view.awaited == (NEXT_ROUND,)


def _footer(view: View, body: str) -> str:
    hints = []
    if not view.over and not any(figure.player for figure in view.figures.values()):
        hints.append(
            "Players: press Run to join and roll." if view.joins_by_acting else "Players: press Join."
        )
    elif _waits_for_gm(view):
        hints.append("GM: press Next round" + (" when everyone is in." if view.round == 1 else "."))
    if ASSUMED in body:
        hints.append(f"{ASSUMED} is a bonus I lack: give it under More…")
    if "✍" in body:
        hints.append("✍ is a die entered by hand.")
    return "\n".join(hints)


def card_rows(view: View, stamp: str) -> list[Row]:
    """The players' buttons, and then the GM's."""
    buttons = [
        Button(control.label, address(control.press, stamp, control.key), _style(control.press, nth))
        for nth, control in enumerate(view.controls[:_MOST_CONTROLS])
    ]
    if not (view.over or view.joins_by_acting):
        buttons.append(Button("Join", address("join", stamp), ButtonStyle.success))
    buttons.append(Button("More…", address("more", stamp)))
    if view.over:
        first = Button("Carry on", address("carry-on", stamp))
    elif view.paused:
        first = Button("Resume", address("resume", stamp), ButtonStyle.success)
    else:
        style = ButtonStyle.success if _waits_for_gm(view) else ButtonStyle.secondary
        first = Button("Next round", address("next", stamp), style)
    return [
        *in_rows(buttons),
        [first, Button("Undo", address("undo", stamp)), Button("GM screen", address("gm", stamp))],
    ]


def _style(press: Press, nth: int) -> ButtonStyle:
    return ButtonStyle.primary if press is not Press.LEVER and not nth else ButtonStyle.secondary


def reminder_text(view: View, link: str) -> str:
    """Who is awaited, for what, and what hangs over them."""
    panels = panels_of(view)
    lines = []
    for decision in view.awaited:
        [user] = view.deciders([decision])
        line = f"{mention(user)} {waiting_words(view, decision)}"
        if decision.who is not None:
            threats = (threat for panel in panels for threat in panel.threats.get(decision.who, ()))
            if hanging := [*threats, *conditions(view.figures[decision.who])]:
                line += f" ({listing(hanging)})"
        lines.append(line)
    shown = pages(lines, 1800)
    if len(shown) > 1:
        shown = pages([" ".join(map(mention, view.deciders(view.awaited)[:80]))], 1800)
    heading = f"[Round {view.round}]({link})" if link else f"Round {view.round}"
    return "\n".join((f"⏰ {heading}", *shown[0]))
