"""From the players' view of a fight to the lane that draws it."""

from msgspec import structs

from bot.render.pictures.people import ROLES, People
from bot.render.pictures.sketch import Alley, Building, Gathering, Lane, Place, Pose, Roof, Runner, Skyline
from rules.chase.route.tables import STOREY
from rules.combat.state import Roofs
from rules.combat.views import FighterView, FightView


def fight_lane(fight: FightView, people: People) -> Lane:
    """One roof seen from its gable; or the row of roofs, if the fighters are on several; or the street."""
    roofs, fighters = fight.roofs, fight.fighters
    runners = {who: _fighter(people[who], fighter, roofs) for who, fighter in fighters.items()}
    others = [structs.replace(person, at=None) for who, person in people.items() if who not in fighters]
    if roofs is None:
        return Gathering((*runners.values(), *others))
    numbers = {fighter.at // roofs.period for fighter in fighters.values() if fighter.edge is not None}
    if len(numbers) > 1:
        return _row(roofs, range(min(numbers), max(numbers) + 2), (*runners.values(), *others))
    from_edge = (structs.replace(runner, at=fighters[who].edge or 0) for who, runner in runners.items())
    return Roof((*from_edge, *others), roofs.height, roofs.sloped)


def _fighter(person: Runner, fighter: FighterView, roofs: Roofs | None) -> Runner:
    below = roofs is not None and fighter.edge is None and person.pose is not Pose.FLYING
    if fighter.hanging:
        note = "hanging"
    elif fighter.edge is not None:
        note = f"{fighter.edge} ft from edge"
    elif below:
        note = "in the street"
    else:
        note = person.note or ("" if fighter.distance is None else f"{fighter.distance} ft from a foe")
    pose = Pose.HANGING if fighter.hanging else person.pose
    return structs.replace(person, role=ROLES[fighter.side], at=fighter.at, note=note, pose=pose, below=below)


def _row(roofs: Roofs, numbers: range, runners: tuple[Runner, ...]) -> Skyline:
    ends = [roofs.ends(number * roofs.period) for number in range(numbers.start - 1, numbers.stop + 1)]
    storeys = max(1, roofs.height // STOREY)
    buildings = tuple(Building(start, end, storeys, Place.ROOF, roofs.sloped) for start, end in ends)
    return Skyline(runners, buildings, tuple(Alley(end, end + roofs.alley) for _, end in ends[:-1]))
