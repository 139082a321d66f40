"""Whole chases played by NPCs, to measure how a setting is pitched: `python -m rules.odds.balance`."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from rules.chase.actions import LineUp
from rules.chase.events import Fate
from rules.chase.route.actions import LENT_SKILLS, StartSpeedChase, skilled
from rules.chase.route.events import WayTaken
from rules.chase.route.layer import SpeedChase
from rules.chase.route.locations import LOCATIONS, ROOFTOPS
from rules.chase.route.plans import Means
from rules.core.districts import District
from rules.core.events import Event, Fell
from rules.core.gm_actions import AddNpc, NextRound, Together
from rules.core.offers import default_offer
from rules.core.play import TIMER
from rules.core.scene import Scene, SettingValue
from rules.core.settings import CUNNING, MOMENTS
from rules.core.sheet import Sheet
from rules.core.sides import Side
from rules.engine import play_on


@dataclass(frozen=True)
class Pitch:
    """Who is matched against whom. All have speed 30, and +0 in saves and grappling."""

    quarry: int = LENT_SKILLS[Side.FLEEING]
    pursuer: int = LENT_SKILLS[Side.PURSUING]
    pursuers: int = 4
    cunning: bool = False


@dataclass
class Tally:
    """What some chases came to. `stuck` counts the rounds in which someone free to move had no move."""

    rounds: list[int] = field(default_factory=list)
    caught: int = 0
    falls: int = 0
    stuck: int = 0
    ways: Counter[Means] = field(default_factory=Counter)

    @property
    def catch_rate(self) -> float:
        """The share of the chases that ended in a catch."""
        return self.caught / len(self.rounds)

    def note(self, events: list[Event]) -> None:
        """Count the falls, and the ways taken."""
        for event in events:
            if isinstance(event, WayTaken):
                self.ways[event.means] += 1
            self.falls += isinstance(event, Fell)


def grounds() -> Iterator[tuple[str, StartSpeedChase]]:
    """Each district and each other setting, by name."""
    for district in District:
        yield f"{ROOFTOPS}, {district}", StartSpeedChase(setting=ROOFTOPS, district=district)
    for title in LOCATIONS:
        if title != ROOFTOPS:
            yield title, StartSpeedChase(setting=title)


def simulate(start: StartSpeedChase, chases: int, pitch: Pitch = Pitch()) -> Tally:
    """Play so many chases, each with a seed of its own that is the same on every run."""
    tally = Tally()
    line_up = LineUp(quarry=Sheet("Quarry", bonuses=skilled(pitch.quarry)))
    start = StartSpeedChase(line_up, start.setting, start.district)
    pursuers = [Sheet(f"Pursuer {nth}", bonuses=skilled(pitch.pursuer)) for nth in range(pitch.pursuers)]
    settings: dict[str, SettingValue] = {CUNNING.key: pitch.cunning, MOMENTS.key: False}
    for seed in range(chases):
        scene = Scene(seed.to_bytes(8), (TIMER,), settings=settings, simulated=True)
        play_on(scene, Together((start, *(AddNpc(sheet, side=Side.PURSUING) for sheet in pursuers))))
        _play_through(scene, tally)
    return tally


def _play_through(scene: Scene, tally: Tally) -> None:
    chase = scene.require(SpeedChase)
    while not scene.over:
        due = (c for c in scene.cast.values() if c.mobile and not c.acted and chase.expects(scene, c))
        tally.stuck += any(default_offer(scene, character) is None for character in due)
        tally.note(play_on(scene, NextRound()))
    tally.rounds.append(scene.round)
    tally.caught += any(runner.fate is Fate.CAUGHT for runner in chase.runners.values())


def _row(name: str, tally: Tally) -> str:
    chases, taken = len(tally.rounds), tally.ways.total()
    ways = ", ".join(f"{means} {count / taken:.0%}" for means, count in tally.ways.most_common())
    cells = (name, f"{tally.catch_rate:.0%}", f"{median(tally.rounds):g}", f"{tally.falls / chases:.2f}")
    return f"| {' | '.join(cells)} | {tally.stuck} | {ways or 'none'} |"


def main() -> None:
    """Print the table of rates."""
    parser, usual = ArgumentParser(description="Measure how often each setting ends in a catch."), Pitch()
    parser.add_argument("only", nargs="*", help="settings or districts to run; all by default")
    parser.add_argument("--chases", type=int, default=10_000, help="how many in each")
    parser.add_argument("--quarry", type=int, default=usual.quarry, help="the quarry's skill bonus")
    parser.add_argument("--pursuer", type=int, default=usual.pursuer, help="each pursuer's skill bonus")
    parser.add_argument("--pursuers", type=int, default=usual.pursuers, help="how many give chase")
    parser.add_argument("--cunning", action="store_true", help="turn the cunning setting on")
    args = parser.parse_args()
    chosen = [pair for pair in grounds() if not args.only or any(word in pair[0] for word in args.only)]
    if not chosen or args.chases < 1 or not 1 <= args.pursuers < 100:
        parser.error("give at least 1 chase, 1 to 99 pursuers, and only settings or districts that exist")
    pitch = Pitch(args.quarry, args.pursuer, args.pursuers, args.cunning)
    print("| Setting | Caught | Median rounds | Falls a chase | No move | Ways taken |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, start in chosen:
        print(_row(name, simulate(start, args.chases, pitch)), flush=True)


if __name__ == "__main__":
    main()
