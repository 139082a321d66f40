"""A scene's story, its gaps by round, and its log, all from the events that the reader may know of."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bot.render.cards.private import SECRET, told
from bot.render.text import clip, listing
from bot.render.words.core import departures
from bot.render.words.telling import name, tell
from rules.chase.events import ChaseEnded, Fate, FateSealed, GapChanged, Standings
from rules.core.events import Audience, Event, Left, RoundOpened, Said, SceneEnded, Weight
from rules.view import View

MOST_BEATS = 9
_LONGEST_BEAT = 200
_MARKUP = re.compile(r"\\(.)|\*\*|\N{ZERO WIDTH SPACE}")


def _by_round(events: Sequence[Event]) -> Iterator[tuple[int, Event]]:
    round_ = 1
    for event in events:
        round_ = event.round if isinstance(event, RoundOpened) else round_
        yield round_, event


def story(events: Sequence[Event], seen: View) -> list[str]:
    """The turning points. Of too many, the endings, the players' words, the first and the latest stay."""
    beats = _turning_points(events, seen)
    ranked = sorted(range(len(beats)), key=lambda at: (_rank(beats[at][1]), not at, at), reverse=True)
    kept: defaultdict[int, list[Event]] = defaultdict(list)
    for at in sorted(ranked[:MOST_BEATS]):
        kept[beats[at][0]].append(beats[at][1])
    lines = [f"`Round {round_}` {' '.join(_sentences(some, seen))}" for round_, some in kept.items()]
    lines += filter(None, (departures(events, seen), *_closest_call(events, seen)))
    return lines or ["Nothing of note has happened yet."]


def _turning_points(events: Sequence[Event], seen: View) -> list[tuple[int, Event]]:
    """Each with its round. What is done round after round, such as dragging someone, is told once."""
    ended = any(isinstance(event, ChaseEnded) for event in events)
    found: list[tuple[int, Event]] = []
    latest: dict[int | None, Event] = {}
    last_words = [
        a for a, b in pairwise(events) if isinstance(b, SceneEnded) and not (a.who or isinstance(a, Left))
    ]
    for round_, event in _by_round(events):
        tells = event.weight is Weight.STORY or (event.weight is Weight.NEWS and event in last_words)
        if tells and tell(event, seen) and not (ended and _in_the_ending(event)):
            found += [] if latest.get(event.who) == event else [(round_, event)]
            latest[event.who] = event
    return found


def _sentences(events: Sequence[Event], seen: View) -> Iterator[str]:
    """A sentence for each run of things that one character did, and for each that they said."""
    for (who, said), run in groupby(events, key=lambda event: (event.who, isinstance(event, Said))):
        words = [clip(tell(event, seen), _LONGEST_BEAT) for event in run]
        if who is None:
            yield from words
        elif said:
            yield f"**{name(seen, who)}**: {' '.join(words)}"
        else:
            yield f"**{name(seen, who)}** {listing(words, MOST_BEATS)}."


def _in_the_ending(event: Event) -> bool:
    return isinstance(event, FateSealed) and event.fate in (Fate.CAUGHT, Fate.SAFE)


def _rank(event: Event) -> int:
    return 2 if isinstance(event, ChaseEnded) else int(isinstance(event, Said))


def _closest_call(events: Sequence[Event], seen: View) -> list[str]:
    """Where nobody made contact, who came nearest."""
    gains = [
        (e.after, round_, e.who)
        for round_, e in _by_round(events)
        if isinstance(e, GapChanged) and e.after < e.before
    ]
    feet, round_, who = min(gains, default=(0, 0, None))
    return [f"**{name(seen, who)}** came closest: {feet} ft, in round {round_}."] if feet else []


def gaps_by_round(events: Sequence[Event], seen: View) -> dict[str, list[tuple[int, int]]]:
    """Each pursuer's gap as each round closed, from where they started."""
    gaps: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for round_, event in _by_round(events):
        if isinstance(event, GapChanged) and event.who:
            gaps[event.who].setdefault(round_ - 1, event.before)
            gaps[event.who][round_] = event.after
        elif isinstance(event, Standings):
            for who, feet in event.gaps.items():
                gaps[who][round_] = feet
    names = seen.former | {who: figure.name for who, figure in seen.figures.items()}
    return {names[who]: sorted(points.items()) for who, points in gaps.items()}


def full_log(events: Sequence[Event], seen: View) -> str:
    """Every event, with every roll's reasons, as plain text."""
    lines = ["Round 1"]
    for secret, run in groupby(events, key=lambda event: event.audience is not Audience.ALL):
        lines += (
            f"{SECRET} {line}" if secret else line for line in told(run, seen, reasons=True, whole=True)
        )
    return (
        _MARKUP.sub(lambda match: match[1] or "", "\n".join(lines).replace("\n**Round ", "\n\n**Round "))
        + "\n"
    )
