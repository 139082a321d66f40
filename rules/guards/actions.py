"""What the GM and the players can ask of a guard roster."""

from rules.core.cast import clean_name, dismiss, single_out
from rules.core.chases import AnyChase
from rules.core.choices import PLAIN, Entry
from rules.core.errors import Remedy, RuleError
from rules.core.names import essence
from rules.core.play import Action, Play
from rules.core.player_actions import narrate
from rules.core.scene import Who
from rules.guards.alarm import raise_alarm, react_to_noise, responders
from rules.guards.clock import DAY, LAST_DAY
from rules.guards.events import ClockMoved, GuardsEnded
from rules.guards.roster import Roster
from rules.guards.sneaking import sneak
from rules.guards.state import GuardsState

_NAMES_KEPT = 20


class ChangeRoster(Action, frozen=True, tag="change-roster"):
    """Put another roster in place of the one in play. The clock stays."""

    roster: Roster

    def perform(self, play: Play) -> None:
        site = play.scene.require(GuardsState)
        site.roster = self.roster
        if site.ahead not in self.roster.places:
            site.ahead = None


class MoveClock(Action, frozen=True, tag="move-clock"):
    """Move the clock `by` some minutes, or `to` a time of day: on a `day`, or else when it next comes."""

    by: int = 0
    to: int | None = None
    day: int | None = None

    def perform(self, play: Play) -> None:
        site = play.scene.require(GuardsState)
        minute = site.minute + self.by
        if self.to is not None:
            minute = minute + (self.to - minute) % DAY if self.day is None else (self.day - 1) * DAY + self.to
        if not 0 <= minute < LAST_DAY * DAY:
            raise RuleError(f"The clock runs from 00:00 on day 1 to the end of day {LAST_DAY:,}.")
        site.minute, site.alerted = minute, []
        site.move_on()
        play.emit(ClockMoved(minute))


class Approach(Action, frozen=True, tag="approach"):
    """Say, in secret, which place the party's next sneak is into."""

    place: str

    def perform(self, play: Play) -> None:
        site = play.scene.require(GuardsState)
        site.ahead = site.latest = site.place_named(self.place)
        site.headings = {}
        site.move_on()


class HeadFor(Action, frozen=True, tag="head-for"):
    """Name the place of one's own next sneak. Any name will do: a refusal would give the roster away."""

    for_gm = False
    place: str
    who: Who | None = None

    def perform(self, play: Play) -> None:
        site, who, place = play.scene.require(GuardsState), play.actor(self.who).id, clean_name(self.place)
        named = site.named.get(who, [])
        if who in site.sneaked and essence(place) not in map(essence, named):
            site.sneaked.remove(who)
        site.named[who] = [*(other for other in named if other != place), place][-_NAMES_KEPT:]
        site.headings[who] = place


class SneakParty(Action, frozen=True, tag="sneak-party"):
    """Roll a sneak for the characters named, or for every player's."""

    place: str | None = None
    names: str | None = None
    entry: Entry = PLAIN

    def perform(self, play: Play) -> None:
        scene = play.scene
        site = scene.require(GuardsState)
        party = [c for c in scene.cast.values() if c.player is not None and not c.helpless]
        sneaks = single_out(play, self.names) if self.names else party
        if not sneaks:
            raise RuleError("Nobody is here to sneak. Players press Join, or name an NPC with who.")
        if self.place:
            Approach(self.place).perform(play)
        narrate(play, sneaks[0], self.entry)
        for character in sneaks:
            if character.helpless:
                raise RuleError(f"{character.name} is helpless, and cannot sneak. Leave them out.")
            site.tried.pop(character.id, None)
            sneak(play, site, character)
        react_to_noise(play, site)


class SoundAlarm(Action, frozen=True, tag="sound-alarm"):
    """Send the guards of a place after the party."""

    place: str | None = None
    lead: int | None = None

    def perform(self, play: Play) -> None:
        site = play.scene.require(GuardsState)
        place = site.place_named(self.place) if self.place else None
        guards = site.guards_at(place) if place else responders(site)
        if not guards:
            nobody = f"Nobody is at {place}" if place else "No guard is awake at a post"
            raise RuleError(f"{nobody} now.", Remedy.SEE_POSTS)
        raise_alarm(play, site, guards, self.lead)


class StandDown(Action, frozen=True, tag="stand-down"):
    """Send the guards who gave chase back to their posts, all but those who are down."""

    def perform(self, play: Play) -> None:
        scene = play.scene
        site = scene.require(GuardsState)
        if scene.layer(AnyChase):
            raise RuleError("The chase is still on.", Remedy.END_CHASE)
        for who in [who for who in site.roused if not scene.cast[who].helpless]:
            dismiss(play, scene.cast[who])


class EndGuards(Action, frozen=True, tag="end-guards"):
    """Put the roster away. The scene goes on if it has other layers."""

    def perform(self, play: Play) -> None:
        play.scene.require(GuardsState).done = True
        play.emit(GuardsEnded())
