"""What the GM and the players can ask of a guard roster."""

from rules.cast import clean_name, dismiss
from rules.chase.pursuit import Pursuit
from rules.choices import PLAIN, Entry
from rules.errors import RuleError
from rules.guards.alarm import raise_alarm, react_to_noise, responders
from rules.guards.clock import DAY, LAST_DAY
from rules.guards.events import ClockMoved, GuardsEnded
from rules.guards.garrison import Garrison
from rules.guards.roster import Roster
from rules.guards.sneaking import sneak
from rules.names import essence
from rules.play import Action, Play
from rules.player_actions import narrate
from rules.scene import Who

_NAMES_KEPT = 20


class ChangeRoster(Action, frozen=True, tag="change-roster"):
    """Put another roster in place of the one in play. The clock stays."""

    roster: Roster

    def perform(self, play: Play) -> None:
        garrison = play.scene.require(Garrison)
        garrison.roster = self.roster
        if garrison.ahead not in self.roster.places:
            garrison.ahead = None


class MoveClock(Action, frozen=True, tag="move-clock"):
    """Move the clock `by` some minutes, or `to` a time of day: on a `day`, or else when it next comes."""

    by: int = 0
    to: int | None = None
    day: int | None = None

    def perform(self, play: Play) -> None:
        garrison = play.scene.require(Garrison)
        minute = garrison.minute + self.by
        if self.to is not None:
            minute = minute + (self.to - minute) % DAY if self.day is None else (self.day - 1) * DAY + self.to
        if not 0 <= minute < LAST_DAY * DAY:
            raise RuleError(f"The clock runs from 00:00 on day 1 to the end of day {LAST_DAY:,}.")
        garrison.minute, garrison.alerted = minute, []
        garrison.move_on()
        play.emit(ClockMoved(minute))


class Approach(Action, frozen=True, tag="approach"):
    """Say, in secret, which place the party's next sneak is into."""

    place: str

    def perform(self, play: Play) -> None:
        garrison = play.scene.require(Garrison)
        garrison.ahead = garrison.latest = garrison.place_named(self.place)
        garrison.headings = {}
        garrison.move_on()


class HeadFor(Action, frozen=True, tag="head-for"):
    """Name the place of one's own next sneak. Any name will do: a refusal would give the roster away."""

    for_gm = False
    place: str
    who: Who | None = None

    def perform(self, play: Play) -> None:
        garrison, who, place = play.scene.require(Garrison), play.actor(self.who).id, clean_name(self.place)
        named = garrison.named.get(who, [])
        if who in garrison.sneaked and essence(place) not in map(essence, named):
            garrison.sneaked.remove(who)
        garrison.named[who] = [*(other for other in named if other != place), place][-_NAMES_KEPT:]
        garrison.headings[who] = place


class SneakParty(Action, frozen=True, tag="sneak-party"):
    """Roll a sneak for the characters named, or for every player's."""

    place: str | None = None
    names: str | None = None
    entry: Entry = PLAIN

    def perform(self, play: Play) -> None:
        scene = play.scene
        garrison = scene.require(Garrison)
        party = [c for c in scene.cast.values() if c.player is not None and not c.helpless]
        sneaks = scene.find_all(self.names) if self.names else party
        if not sneaks:
            raise RuleError("Nobody is here to sneak. Players press Join, or name an NPC with who.")
        if self.place:
            Approach(self.place).perform(play)
        narrate(play, sneaks[0], self.entry)
        for character in sneaks:
            if character.helpless:
                raise RuleError(f"{character.name} is helpless, and cannot sneak. Leave them out.")
            garrison.tried.pop(character.id, None)
            sneak(play, garrison, character)
        react_to_noise(play, garrison)


class SoundAlarm(Action, frozen=True, tag="sound-alarm"):
    """Send the guards of a place after the party."""

    place: str | None = None
    lead: int | None = None

    def perform(self, play: Play) -> None:
        garrison = play.scene.require(Garrison)
        place = garrison.place_named(self.place) if self.place else None
        guards = garrison.guards_at(place) if place else responders(garrison)
        if not guards:
            nobody = f"Nobody is at {place}" if place else "No guard is awake at a post"
            raise RuleError(f"{nobody} now. /guards where shows who could answer an alarm.")
        raise_alarm(play, garrison, guards, self.lead)


class StandDown(Action, frozen=True, tag="stand-down"):
    """Send the guards who gave chase back to their posts, all but those who are down."""

    def perform(self, play: Play) -> None:
        scene = play.scene
        garrison = scene.require(Garrison)
        if scene.layer(Pursuit):
            raise RuleError("The chase is still on. Call it off with /chase end first.")
        for who in [who for who in garrison.roused if not scene.cast[who].helpless]:
            dismiss(play, scene.cast[who])


class EndGuards(Action, frozen=True, tag="end-guards"):
    """Put the roster away. The scene goes on if it has other layers."""

    def perform(self, play: Play) -> None:
        play.scene.require(Garrison).done = True
        play.emit(GuardsEnded())
