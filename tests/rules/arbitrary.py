"""Arbitrary actions, built from their declared types, so that a new one is covered without being listed."""

from msgspec import NODEFAULT, inspect

from rules.asking.asked import Asked
from rules.chase.route.locations import LOCATIONS
from rules.chase.spells import SPELLS
from rules.core.choices import Entry
from rules.core.gm_actions import Arrive, ChangeGm, Configure, Reseed, TakeOver, Together
from rules.core.play import Action
from rules.core.player_actions import Choose
from rules.core.sheet import ABILITIES, Sheet, Size, Stat, Trait
from rules.guards.example import EXAMPLE
from rules.guards.roster import Roster
from rules.registry import LAYERS, SETTINGS
from rules.storage.codec import kinds

_BY_HAND = (Together, Choose, Configure, Arrive, Reseed, ChangeGm, TakeOver)
KINDS = [
    inspect.type_info(kind) for kind in kinds(Action) if kind not in _BY_HAND and not kind.__subclasses__()
]


def any_sheet(rng):
    return Sheet(
        rng.choice(["Ann", "Bob", "Cy", "Vex", "Rat", "Watch"]),
        size=rng.choice([None, None, Size.SMALL, Size.LARGE, Size.HUGE]),
        speed=rng.choice([None, None, 0, 5, 20, 40, 60]),
        fly=rng.choice([None, None, None, None, 40]),
        hp=rng.choice([None, 3, 30]),
        abilities={
            ability: rng.choice([None, 2, 10, 17]) for ability in rng.sample(ABILITIES, rng.randrange(4))
        },
        bonuses={stat.value: rng.randint(-3, 15) for stat in rng.sample(list(Stat), rng.randrange(12))},
        traits=frozenset(rng.sample(list(Trait), rng.choice([0, 0, 1]))),
        flammables=rng.choice([(), ("cloak",)]),
        complete=rng.random() < 0.2,
    )


def any_setting(rng):
    setting = rng.choice(list(SETTINGS.values()))
    return Configure({setting.key: setting.parse(rng.choice(setting.examples()))})


def any_action(rng, scene, among=KINDS):
    return _value(rng, scene, rng.choice(among), "")


def _text(rng, scene, field):
    pools = {
        **dict.fromkeys(("skill", "skills", "bonuses"), (*map(str, Stat), "athletics", "dex save", "arcana")),
        "spell": list(SPELLS),
        "title": [kind.title for kind in LAYERS],
        "setting": list(LOCATIONS),
        "side": ["pursuing", "fleeing"],
        "place": ["Gardens", "Front gate", "Cellar"],
    }
    return rng.choice(pools.get(field) or [c.name for c in scene.cast.values()] or ["Ann"])


def _number(rng, scene, field):
    if field in ("who", "caster", "follows", "target"):
        return rng.choice([*scene.cast, 999])
    if field in ("count", "pursuer_count", "storeys", "rounds", "team"):
        return rng.randint(1, 4)
    return rng.choice([5, 10, 15, 20, 30, 60, 105])


def _struct(rng, scene, info):
    ready = {
        Sheet: any_sheet,
        Roster: lambda _: EXAMPLE,
        Entry: lambda _: Entry(),
        Asked: lambda _: Asked("ref", 15),
    }
    if info.cls in ready:
        return ready[info.cls](rng)
    needed = (f for f in info.fields if (f.default is NODEFAULT and f.required) or rng.random() < 0.4)
    return info.cls(**{field.name: _value(rng, scene, field.type, field.name) for field in needed})


def _value(rng, scene, info, field):
    def part(inner):
        return _value(rng, scene, inner, field)

    makers = {
        inspect.StructType: lambda: _struct(rng, scene, info),
        inspect.UnionType: lambda: part(rng.choice(info.types)),
        inspect.EnumType: lambda: rng.choice(ABILITIES if field == "weakened" else list(info.cls)),
        inspect.NoneType: lambda: None,
        inspect.BoolType: lambda: rng.random() < 0.5,
        inspect.IntType: lambda: _number(rng, scene, field),
        inspect.StrType: lambda: _text(rng, scene, field),
        inspect.TupleType: lambda: tuple(map(part, info.item_types)),
        inspect.VarTupleType: lambda: (part(info.item_type),),
        inspect.DictType: lambda: {part(info.key_type): part(info.value_type)},
    }
    return makers[type(info)]()
