"""How the ready-made party fares in each ready-made adventure: `python -m benchmarks.adventures`."""

from statistics import median

from bot.importers.chases.opening import opening
from bot.importers.chases.reading import read_chase
from bot.importers.chases.ready_made import adventures
from rules.chase.actions import LineUp
from rules.core.ready_made import ready_made
from rules.core.sheet import Sheet
from rules.core.sides import Side
from rules.odds.liveliness import PARTY, simulate

CHASES = 200


def main() -> None:
    """Print a Markdown table."""
    print("| Adventure | Procedure | The party is | It wins | Median rounds |\n" + "| --- " * 5 + "|")
    for title, text in adventures().items():
        reading = read_chase(text)
        given = reading.headers
        party = Side(given.get("party", Side.PURSUING))
        quarry, pursuers = (Sheet(given[key]) if key in given else None for key in ("quarry", "pursuers"))
        start = opening(reading, reading.procedure, LineUp(party, reading.lead, quarry, pursuers))
        tally = simulate(start, [ready_made(kind) for kind in PARTY], CHASES)
        print(
            f"| {title} | {reading.procedure} | {party} | {tally.win_rate:.0%} | {median(tally.rounds):g} |"
        )


if __name__ == "__main__":
    main()
