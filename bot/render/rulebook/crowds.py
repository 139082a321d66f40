"""Crowds."""

from bot.render.rulebook.entries import Chapter, HouseRule, Rule, Source, Table
from bot.render.text import signed
from rules.core.movement import SLOWEST
from rules.core.signals import Uproar
from rules.hazards.crowd.tables import (
    CONCENTRATION_DC,
    CRUSH,
    FOOTING,
    HEMMED_IN,
    PANIC_PERCENT,
    PANIC_ROUNDS,
    PANIC_TRAMPLE_DICE,
    RESIST,
    RISING,
    THINS,
    TRIP_BONUS,
    TRIP_TRAMPLE_DICE,
    Motion,
)

_DENSITY = Rule(
    "Crowd density",
    (
        "A crowd gives cover, even between neighbours, and cover allows Hide. It slows everyone in it, but "
        f"never to under {SLOWEST} ft. Past its sight range you cannot see anyone who is no larger than its "
        "members. On a map, a crowded square holds three Medium creatures and costs double. Cover's bonus "
        "on Reflex saves is against attacks, so the table adds it.",
        Table(
            ("Density", "Cover", "AC", "Reflex", "Speed", "Sight", "In a score chase"),
            [
                (
                    density,
                    c.cover,
                    signed(c.ac),
                    signed(c.reflex),
                    f"{signed(-c.drag)} ft" if c.drag else "full",
                    f"{c.sight} ft" if c.sight else "normal",
                    c.crowd_density,
                )
                for density, c in CRUSH.items()
            ],
        ),
        HouseRule(
            "The last column says how a score chase counts each density, and it takes nothing else from the "
            "table. A speed chase takes only the loss of speed. Sight "
            "limits targeting, not following. Those in the air or on a roof are clear of the crowd. "
            "It slows a moving cart, but cannot push or trample those aboard. Entering it is free, and "
            "leaving it takes a round."
        ),
    ),
    keywords="cover sight hide market people",
)
_THINNING = Rule(
    "A thinning crowd",
    ("Optional: once a fight starts, the crowd thins a level each round, and after light it is gone.",),
    (THINS,),
)
_PANIC = Rule(
    "Panic in a crowd",
    (
        f"Each round of fighting has a {PANIC_PERCENT[Uproar.FIGHT]}% chance of starting a panic, or "
        f"{PANIC_PERCENT[Uproar.LOUD_SPELL]}% if it has a loud, showy spell. A plainly deadly effect always "
        "starts one. Panic makes the crowd one level denser.",
        f"Each round, make Strength or Balance DC {FOOTING.dc} or fall prone. The prone take "
        f"{PANIC_TRAMPLE_DICE}d6 nonlethal damage a round, and need Strength or Dexterity DC {RISING.dc} to "
        "stand. The unconscious are trampled until they die.",
        HouseRule(
            "The chance is rolled once a round, and the GM can start a panic at will. A fire panics a crowd, "
            "once. Damage to the unconscious is "
            "lethal. An ally can drag someone who is down out of the crowd, and you can get out yourself by "
            f"making the round's check. A panic lasts {PANIC_ROUNDS.default} rounds; the crowd does not thin "
            "meanwhile, and afterwards it thins every round."
        ),
    ),
    (PANIC_ROUNDS,),
    "trample stampede mob",
)
_STANDING = Rule(
    "A standing crowd",
    (
        f"Stop in one and you are hemmed in: {signed(HEMMED_IN.amount)} on attacks, Reflex saves and "
        "the skills that armour hampers, no Dexterity bonus to AC, and Concentration DC "
        f"{CONCENTRATION_DC[Motion.STANDING]} to cast.",
        HouseRule("Only a heavy or packed crowd does this, and not to those running through in a chase."),
    ),
    keywords="hemmed in concentration stationary",
)
_MOVING = Rule(
    "A moving crowd",
    (
        "Spend the round on standing your ground or on moving with it, or else resist with Reflex DC "
        f"{RESIST.dc}. If you make it, you act hemmed in, and casting takes Concentration DC "
        f"{CONCENTRATION_DC[Motion.MOVING]}. If you fail, you lose the round and the crowd tries a trip, "
        f"at {signed(TRIP_BONUS)} against your Strength or Dexterity. Once tripped, you are trampled for "
        f"{TRIP_TRAMPLE_DICE}d6.",
        HouseRule(
            "If you run, fight or do anything else without resisting first, the save is made as the round "
            "closes, and failure costs the next round. Absent players stand their ground, and so do NPCs who "
            "are not in a chase. A panicking crowd follows the rule for panic instead."
        ),
    ),
    keywords="resist trip procession",
)

CHAPTER = Chapter(
    70, "Crowds", (Source.CITY, Source.GUIDE), (_DENSITY, _THINNING, _PANIC, _STANDING, _MOVING)
)
