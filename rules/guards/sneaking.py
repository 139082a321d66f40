"""Sneaking past guards: Hide and Move Silently against their Spot and Listen, all in secret."""

from collections.abc import Iterator

from rules.core.character import Character
from rules.core.checks import bonus_for, roll, wins
from rules.core.choices import Entry, Test
from rules.core.events import Audience
from rules.core.names import matching
from rules.core.play import Play
from rules.core.sheet import Stat
from rules.guards.events import Lookout, SneakedIn, SneakJudged, SneakRepeated
from rules.guards.roster import Guard
from rules.guards.state import GuardsState, sheet_of

ASLEEP = -10
STEALTH = {
    Stat.SPOT: Test("Hide", (Stat.HIDE,), 0),
    Stat.LISTEN: Test("Move Silently", (Stat.MOVE_SILENTLY,), 0),
}
"""What each of a guard's senses is up against."""


def sneak(play: Play, site: GuardsState, character: Character, entry: Entry | None = None) -> None:
    """Try to get in unnoticed. All that players see is the same wherever it is, and whoever is there."""
    play.emit(SneakedIn(who=character.id))
    if character.id not in site.sneaked:
        site.sneaked.append(character.id)
    typed = site.headings.get(character.id) or site.ahead or _way_in(play, site)
    places = matching(typed, site.roster.places, whole_words=True)
    tried = site.tried.setdefault(character.id, [])
    if len(places) == 1 and places[0] in tried:  # A refusal would tell them that two names are one place.
        play.emit(SneakRepeated(places[0], who=character.id, audience=Audience.GM))
        return
    unrolled = entry and Entry()  # A die entered by hand would be no secret.
    totals = {sense: roll(play, character, test, unrolled, Audience.GM) for sense, test in STEALTH.items()}
    if len(places) != 1:
        play.emit(SneakJudged(typed, listed=False, who=character.id, audience=Audience.GM))
        return
    site.latest = places[0]
    tried.append(places[0])
    present = site.guards_at(places[0])
    lookouts = (look for guard in present for look in _look_out(play, site, guard, character, totals))
    judged = SneakJudged(places[0], tuple(lookouts), who=character.id, audience=Audience.GM)
    play.emit(judged)
    if judged.noticed_by:
        site.alerted += [guard.name for guard in present if guard.name not in site.alerted]


def _way_in(play: Play, site: GuardsState) -> str:
    """Where the party comes in when nobody has said: by chance, and the same for all at one time."""
    places = site.roster.places
    return places[play.lasting_die(len(places), f"way in at {site.minute}") - 1]


def _look_out(
    play: Play, site: GuardsState, guard: Guard, character: Character, totals: dict[Stat, int]
) -> Iterator[Lookout]:
    """One guard's checks. A sleeper only listens."""
    asleep = site.posts[guard.name].asleep
    for sense in (Stat.LISTEN,) if asleep else STEALTH:
        bonus = (sheet_of(guard).bonus(sense) or 0) + ASLEEP * asleep
        stealth = bonus_for(play.scene, character, STEALTH[sense]).total
        purpose = f"{guard.name} {sense}"
        die = play.die(20, purpose, character)
        noticed = wins(die, bonus, totals[sense] - stealth, stealth)
        while noticed is None:
            again = (play.die(20, f"{purpose} tie", character) for _ in range(2))
            noticed = wins(next(again), bonus, next(again), stealth)
        yield Lookout(guard.name, sense, die, bonus, asleep, noticed)
