"""Rolling roofs, alleys and crossings from the tables."""

from msgspec import structs

from rules.chase.route.stretches import Alley, Crossing, Repair, Roof
from rules.chase.route.tables import BRIDGES, LEVEL_CROSSINGS, UNEVEN_CROSSINGS, Span
from rules.core.districts import WEALTH, Die, District, look_up, roll_building
from rules.core.position import SQUARE

LINE_DCS = range(1 - 5, 21 - 5)
WATCHED_PERCENT = 50
SUSPECT_PERCENT = 30
"""How often a crossing that looks makeshift is taken to be dangerous, by those who cannot tell."""


def roll_roof(die: Die, district: District) -> Roof:
    """A building. The route bends round an open lot."""
    storeys, lot = roll_building(die, district)
    return Roof(storeys, district, lot=lot)


def roll_alley(die: Die, near: Roof, district: District, ladders: int) -> Alley:
    """The next roof, and what lies between. One makeshift crossing in `ladders` is a ladder."""
    wealth, far = WEALTH[district], roll_roof(die, district)
    table = LEVEL_CROSSINGS if far.storeys == near.storeys else UNEVEN_CROSSINGS
    span = look_up(table, die(20, "span") + wealth.modifier)
    if span is Span.MAKESHIFT and ladders and die(ladders, "ladder or not") == 1:
        span = Span.LADDER
    width = SQUARE * die(wealth.alley_die, "width")
    return Alley(near, far, width, roll_crossing(die, span, district) if span else None)


def roll_crossing(die: Die, span: Span, district: District) -> Crossing:
    """The state and the secrets of a crossing of a given kind."""
    if span in BRIDGES:
        down = die(100, "bridge down") <= WEALTH[district].bridge_down_percent
        return Crossing(span, Repair.READY if down else Repair.STOWED)
    match span:
        case Span.LADDER:
            return Crossing(span, Repair.STOWED if die(6, "ladder in place") % 2 else Repair.READY)
        case Span.CLOTHESLINE:
            return Crossing(span, line_dc=LINE_DCS[die(20, "line") - 1])
        case Span.STAIRS:
            return Crossing(span, watched=die(100, "watched") <= WATCHED_PERCENT)
        case _:
            return Crossing(span)


def guess_at(die: Die, alley: Alley) -> Alley:
    """An alley as it might be, given how it looks."""

    def guess(crossing: Crossing | None) -> Crossing | None:
        if crossing is None:
            return None
        unsound = crossing.span is Span.MAKESHIFT and die(100, "unsound") <= SUSPECT_PERCENT
        span = Span.DANGEROUS if unsound else crossing.span
        return structs.replace(crossing, span=span, line_dc=LINE_DCS[die(20, "line") - 1])

    return structs.replace(alley, crossing=guess(alley.crossing), rope=guess(alley.rope))
