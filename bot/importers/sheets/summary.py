"""A sheet in a few lines of words."""

from bot.importers.sheets.reading import Reading
from rules.core.sheet import ABILITIES, SAVES, SKILLS, Sheet, Stat, System

_NOT_SKILLS = frozenset({*Stat, "cmb"}) - frozenset(SKILLS)


def skills_of(sheet: Sheet) -> dict[str, int]:
    """The bonuses that are skills, in alphabetical order."""
    return {name: bonus for name, bonus in sorted(sheet.bonuses.items()) if name not in _NOT_SKILLS}


def sheet_lines(sheet: Sheet) -> list[str]:
    """Everything known of a creature but its name, as plain text."""
    speeds = {"Speed": sheet.speed, "fly": sheet.fly, "swim": sheet.swim, "climb": sheet.climb}
    defences = {"HP": sheet.hp, "HD": sheet.hit_dice, "AC": sheet.ac, "touch": sheet.touch, "CMD": sheet.cmd}
    attacks = {
        "Init": sheet.bonuses.get(Stat.INITIATIVE),
        "base attack": sheet.bab,
        "melee": sheet.bonuses.get(Stat.MELEE),
        "grapple": sheet.bonuses.get(Stat.GRAPPLE),
        "CMB": sheet.bonuses.get("cmb"),
    }
    lines = [
        ", ".join(
            filter(
                None,
                (
                    sheet.size,
                    *sorted(sheet.traits),
                    sheet.system.full_name * (sheet.system is not System.DND35),
                ),
            )
        ),
        _listing(speeds, "{} ft"),
        _listing(defences, "{}"),
        _listing(attacks, "{:+}"),
        _listing({save.title(): sheet.bonuses.get(save) for save in SAVES}, "{:+}"),
        ", ".join(filter(None, (_ability(sheet, ability) for ability in ABILITIES))),
        "Flammable: " + ", ".join(sheet.flammables) if sheet.flammables else "",
        _listing({name.title(): bonus for name, bonus in skills_of(sheet).items()}, "{:+}"),
    ]
    return [line[0].upper() + line[1:] for line in lines if line]


def caveats(reading: Reading) -> list[str]:
    """What was not read, and what to check."""
    lines = [f"Not read: {', '.join(reading.missing)}."] if reading.missing else []
    if reading.untrained:
        lines.append(f"No ranks, so not usable: {', '.join(map(str.title, reading.untrained))}.")
    return [*lines, *reading.notes]


def _listing(values: dict[str, int | None], form: str) -> str:
    known = (
        f"{name} {form.format(value).replace('-', '−')}"
        for name, value in values.items()
        if value is not None
    )
    return ", ".join(known)


def _ability(sheet: Sheet, ability: Stat) -> str:
    if ability not in sheet.abilities:
        return _listing({ability.title(): sheet.bonuses.get(ability)}, "{:+}")
    score = sheet.abilities[ability]
    return f"{ability.title()} {'—' if score is None else score}"
