"""A private practice chase, played by the real rules. Its seed and its moves so far are all that it keeps."""

from discord import ButtonStyle

from bot.render.cards.card import card_embed
from bot.render.cards.private import told
from bot.render.components import Button, Screen, address, in_rows
from rules.chase.actions import LineUp
from rules.chase.events import Approached, Fate
from rules.chase.moments.catalogue import Tack
from rules.chase.score.actions import StartScoreChase
from rules.chase.score.layer import ScoreView
from rules.chase.score.state import CHASE_CHECK
from rules.core.dice import Dice
from rules.core.events import Event, Rolled
from rules.core.gm_actions import NextRound
from rules.core.offers import offers
from rules.core.play import TIMER
from rules.core.player_actions import Choose, Join
from rules.core.rounds import NEXT_ROUND, awaited
from rules.core.scene import Scene
from rules.core.sheet import SKILLS, Sheet, Stat
from rules.core.sides import Side
from rules.engine import apply
from rules.view import View, view

_PUPIL = 1
_RUNNER = Sheet("Your hero", speed=35).knowing(dict.fromkeys((*SKILLS, Stat.STRENGTH, Stat.GRAPPLE), 6))
_LINE_UP = LineUp(lead=60, quarry=Sheet("Pickpocket", speed=20))
_MOVES = {"r": "run", "s": Tack.SHORTCUT, "h": Tack.HINDER, "c": Tack.CUT_OFF, "t": "tackle"}

_FIRST = "A pickpocket has your purse! This is the card that a chase puts in the channel. Press **Run**."
_GAINED = "You met the defense, so the gap closed by your speed."
_MISSED = "You fell short of the defense, so the gap grew by the quarry's speed."
_TRY_AN_APPROACH = " Now use the street: each other button gives its skill, its DC and what it wins."
_APPROACHED = "The street is different each round. At a table, More… gives your own chance at each choice."
_CONTACT = "The gap is 0 ft. Press **Tackle**."
_SLIPPED = "The tackle failed, and the gap is open again. Keep after them."
_AT_THE_TABLE = (
    " That is all that a player needs: one tap a round. At a real table everyone presses the same card, and"
    " the round closes once all have."
)


def lesson_screen(seed: str, moves: str, dice: Dice) -> Screen:
    """The practice chase after some moves, with what the last one rolled and what to do next."""
    scene, events = _played(seed, moves, dice)
    seen, pupil = view(scene), scene.played_by(_PUPIL)
    labels = {offer.key: offer.caption or offer.label for offer in offers(scene, pupil)} if pupil else {}
    card = card_embed(seen, closed=True)
    lines = [
        f"**Practice** · {card.title}",
        *(f"> {line}" for line in (card.description or "").splitlines()),
        *(f"-# {line}" for line in told((e for e in events if isinstance(e, Rolled)), seen, reasons=True)),
        f"💡 {_advice(seen, events, moves, can_tackle=_MOVES['t'] in labels)}",
    ]
    buttons = [
        Button(labels[key], address("lesson", seed, moves + letter), ButtonStyle.primary)
        for letter, key in _MOVES.items()
        if key in labels
    ]
    if scene.over:
        buttons = [
            Button("Start a real chase here", address("help-try", "chase start"), ButtonStyle.success),
            Button("Play again", address("lesson", None, None)),
        ]
    return Screen("\n".join(lines), in_rows([*buttons, Button("Back to help", address("help"))]))


def _played(seed: str, moves: str, dice: Dice) -> tuple[Scene, list[Event]]:
    scene = apply(Scene(seed.encode(), (TIMER,)), StartScoreChase(_LINE_UP), TIMER, dice).scene
    scene, events, _ = apply(scene, Join(_RUNNER), _PUPIL, dice)
    for key in filter(None, map(_MOVES.get, moves)):
        scene, events, _ = apply(scene, Choose(key), _PUPIL, dice)
        if awaited(scene) == [NEXT_ROUND]:
            scene = apply(scene, NextRound(), TIMER, dice).scene
    return scene, events


def _advice(seen: View, events: list[Event], moves: str, *, can_tackle: bool) -> str:
    if seen.over:
        chase = seen.layer(ScoreView)
        fates = [r.fate for r in chase.standing.runners.values() if r.side is Side.FLEEING] if chase else []
        return ("Caught!" if Fate.CAUGHT in fates else "They got away.") + _AT_THE_TABLE
    if can_tackle:
        return _CONTACT
    checks = [event for event in events if isinstance(event, Rolled) and event.purpose == CHASE_CHECK]
    if any(isinstance(event, Approached) and seen.figures[event.who or 0].player for event in events):
        return _APPROACHED
    if not checks:
        return _SLIPPED if moves else _FIRST
    return (_GAINED if checks[0].success else _MISSED) + ("" if moves.strip("rt") else _TRY_AN_APPROACH)
