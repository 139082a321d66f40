"""Scripted dice, and a scene to play through the rules alone."""

from collections import defaultdict, deque

from rules.core.choices import Entry
from rules.core.dice import fair
from rules.core.events import Rolled
from rules.core.gm_actions import AddNpc, Configure, NextRound
from rules.core.offers import offers
from rules.core.player_actions import Choose, Join
from rules.core.rounds import awaited
from rules.core.scene import Scene
from rules.core.sheet import Sheet
from rules.engine import apply

GM = 1


class Dice:
    """Faces scripted by purpose. Any other die is fair, or shows `otherwise(throw)`."""

    def __init__(self):
        self.queued = defaultdict(deque)
        self.fixed = {}
        self.otherwise = fair
        self.thrown = {}

    def next(self, purpose, *faces):
        """The next dice thrown for a purpose. Like real ones, they fall the same way when replayed."""
        self.queued[purpose].extend(faces)

    def always(self, purpose, face):
        self.fixed[purpose] = face

    def __call__(self, throw):
        assert throw.nth < 1000, f"the dice scripted for {throw.purpose} tie for ever"
        if self.queued[throw.purpose]:
            self.thrown[throw] = self.queued[throw.purpose].popleft()
        face = self.thrown.get(throw) or self.fixed.get(throw.purpose) or self.otherwise(throw)
        assert 1 <= face <= throw.sides, f"a d{throw.sides} for {throw.purpose} cannot show {face}"
        return face


def sheet(name, bonuses=None, **fields):
    return Sheet(name, bonuses={str(stat): bonus for stat, bonus in (bonuses or {}).items()}, **fields)


class Game:
    """A scene, and its GM and players by name. It goes by the texts alone, unless `moments` is given."""

    def __init__(self, *actions, seed=b"test", **settings):
        self.dice = Dice()
        self.scene = Scene(seed, (GM,))
        self.events = []
        self.users = {}
        for action in (Configure({"moments": False, **settings}), *actions):
            self.do(action)

    def do(self, action, by=GM):
        self.scene, self.events, _ = apply(self.scene, action, by, self.dice)
        return self.events

    def join(self, name, bonuses=None, side=None, **fields):
        self.users[name] = 100 + len(self.users)
        return self.do(Join(sheet(name, bonuses, **fields), side), self.users[name])

    def add(self, name, bonuses=None, count=1, side=None, **fields):
        return self.do(AddNpc(sheet(name, bonuses, **fields), count, side))

    def choose(self, name, key, target=None, **entry):
        """A player's own choice, or the GM's for an NPC."""
        who = None if name in self.users else name
        return self.do(Choose(key, who, Entry(**entry), target), self.users.get(name, GM))

    def next_round(self):
        return self.do(NextRound())

    def __getitem__(self, name):
        return self.scene.find(name)

    def keys(self, name):
        return [offer.key for offer in offers(self.scene, self[name])]

    def awaited(self):
        return [(d.who and self.scene.cast[d.who].name, d.what) for d in awaited(self.scene)]

    def rolls(self, purpose=None):
        """The d20s of the last action."""
        return [e for e in self.events if isinstance(e, Rolled) and purpose in (None, e.purpose)]

    def happened(self, kind):
        """The last action's events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]
