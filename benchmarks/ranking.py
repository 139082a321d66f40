"""The tour's timings at two sizes of scene, slowest first, and the command line's on what it leaves."""

from collections.abc import AsyncIterator, Sequence
from statistics import median

from benchmarks.figures import heading, ms, row
from benchmarks.rig import real_bot
from benchmarks.tour import Timing, tour
from benchmarks.verbs import other_verbs

# No other benchmark uses these sizes. The larger leaves room to add a few under the limit of 100.
SIZES = (3, 95)
INSTANT = 0.1


def ranked(timings: Sequence[Timing], rows: int) -> str:
    """The costliest try of each step, worst first."""
    worst = {each.what: each for each in sorted(timings, key=lambda each: each.cpu)}
    slowest = sorted(worst.values(), key=lambda each: -each.cpu)
    over = [each.what for each in slowest if each.cpu > INSTANT]
    usual = median(each.cpu for each in timings)
    summary = (
        f"{len(worst)} steps in {len(timings):,} tries. Median CPU {ms(usual)};"
        f" over {ms(INSTANT)}: {', '.join(over) or 'none'}."
    )
    lines = (
        row((f"`{each.what}`", each.where, ms(each.cpu), ms(each.seconds), each.calls, each.answer))
        for each in slowest[:rows]
    )
    return "\n".join((summary, "", heading("Step", "Scene", "CPU", "Answered in", "Calls", "Answer"), *lines))


async def tables(rows: int) -> AsyncIterator[str]:
    """A ranking for each size, and then the verbs."""
    verbs = []
    for runners in SIZES:
        async with real_bot() as rig:
            yield f"{runners} runners: {ranked([each async for each in tour(rig, runners)], rows)}"
            seconds = await other_verbs(rig)
            verbs.append(
                row((f"{rig.program.database.stat().st_size / 1e6:.0f} MB", *map(ms, seconds.values())))
            )
    yield "\n".join((heading("Database", *(f"`{verb}`" for verb in seconds)), *verbs))
