"""Routes laid by hand, with Ann at 0 and the quarry far ahead unless a test says otherwise."""

from msgspec import structs

from rules.chase.actions import LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.chase.route.layer import SpeedChase
from rules.chase.route.locations import OPEN_GROUND, ROOFTOPS
from rules.chase.route.stretches import Alley, Crossing, Obstacle, Repair, Roof
from rules.core.districts import District
from rules.core.offers import find_offer
from tests.kit import Game, sheet

FAR = 1000


def alley(span=None, width=10, near=3, far=3, repair=Repair.READY, start=0, checks=1, **secrets):
    roofs = (Roof(storeys, District.LOWER) for storeys in (near, far))
    return Alley(*roofs, width, span and Crossing(span, repair, **secrets), checks=checks, start=start)


def obstacle(kind, length=10, start=0, **fields):
    return Obstacle(kind, kind.value, length, start=start, **fields)


def lay(chase, *stretches):
    """Make these the whole route."""
    numbered = [structs.replace(s, number=nth) for nth, s in enumerate(stretches, 1)]
    route = chase.route
    route.alleys = [s for s in numbered if isinstance(s, Alley)]
    route.obstacles = [s for s in numbered if isinstance(s, Obstacle)]
    route.laid, route.numbered, chase.debris = 10**6, len(numbered), 0
    if route.alleys:
        last = route.alleys[-1].far
        route.alleys.append(Alley(last, last, 10, number=99, start=10**5))


class Run(Game):
    """Ann and Bob pursue Vex, with +0 in everything. Nobody spots a flaw, and there is no debris."""

    def __init__(self, *stretches, lead=FAR, quarry=None, ann=None, **settings):
        roofs = any(isinstance(stretch, Alley) for stretch in stretches)
        line_up = LineUp(lead=lead, quarry=quarry or sheet("Vex", {"str": 0}))
        super().__init__(
            StartSpeedChase(line_up, ROOFTOPS if roofs else OPEN_GROUND), gm_closes=True, **settings
        )
        self.dice.always("spot", 1)
        self.dice.always("debris", 100)
        lay(self.chase, *stretches)
        self.chase.put(self["Vex"], lead)
        self.join("Ann", **(ann or {}))
        self.join("Bob")

    @property
    def chase(self):
        return next(layer for layer in self.scene.layers if isinstance(layer, SpeedChase))

    @property
    def crossing(self):
        return self.chase.route.alleys[0].crossing

    def place(self, name="Ann"):
        return self.chase.places[self[name].id]

    def position(self, name="Ann"):
        return self[name].position

    def below(self, name="Ann"):
        return self.chase.below(self[name])

    def gained(self, name="Ann"):
        """The ground covered, less what is owed."""
        return self.position(name).along - self.place(name).owed

    def gap(self, name="Ann"):
        return self.chase.runners[self[name].id].gap

    def ann(self, key, roll=None, **faces):
        """Ann takes an offer. Each keyword scripts the next dice for a purpose."""
        for purpose, face in faces.items():
            self.dice.next(purpose.replace("_", " "), *(face if isinstance(face, tuple) else (face,)))
        self.choose("Ann", key, roll=roll)
        return self

    def offer(self, key, name="Ann"):
        return find_offer(self.scene, self[name], key)
