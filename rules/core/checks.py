"""d20 checks, saves and opposed rolls, and the chance of making them."""

from itertools import product

from msgspec import Struct, structs

from rules.core.character import DEFAULT_SPEED, Character
from rules.core.choices import PLAIN, Entry, Test
from rules.core.errors import RuleError
from rules.core.events import Audience, Corrected, Learned, Modifier, Rolled
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.sheet import SAVES, Stat

FACES = range(1, 21)
_NATURALS_DECIDE = frozenset({*SAVES, Stat.MELEE})


class Result(Struct, frozen=True):
    """How a check went. `missed_by` is 0 for a success, and at least 1 for a failure."""

    success: bool
    total: int
    missed_by: int
    die: int

    def __bool__(self) -> bool:
        return self.success


class Bonus(Struct, frozen=True):
    """All that a character adds to one roll. `assumed` and `unknown` are as in `Rolled`."""

    stat: Stat | None
    modifiers: tuple[Modifier, ...]
    assumed: bool = False
    unknown: tuple[Stat, ...] = ()

    @property
    def total(self) -> int:
        """The sum of the modifiers."""
        return sum(modifier.amount for modifier in self.modifiers)


def skill_name(scene: Scene, stat: Stat) -> str:
    """What the scene's system calls the roll for a task."""
    return stat.title_case


def shown_dc(scene: Scene, test: Test) -> int:
    """A test's DC in the scene's system."""
    return test.dc


def party_level(scene: Scene) -> int | None:
    """The players' average level, to the nearest whole one, if any of their sheets gives it."""
    levels = [c.sheet.hit_dice for c in scene.cast.values() if c.player is not None and c.sheet.hit_dice]
    return (2 * sum(levels) + len(levels)) // (2 * len(levels)) if levels else None


def usable(character: Character, test: Test) -> list[Stat]:
    """Those of a test's stats that the character may try."""
    return [stat for stat in test.stats if character.sheet.can_try(stat)]


def bonus_for(scene: Scene, character: Character, test: Test, entry: Entry = PLAIN) -> Bonus:
    """The character's bonus on a test: in the skill that they name, or else their best known one."""
    stats = [entry.skill] if entry.skill else usable(character, test) or test.stats
    if not stats:
        return Bonus(None, test.modifiers)
    options = [_bonus_in(scene, character, stat, test, None) for stat in stats]
    best = max(options, key=lambda bonus: (not bonus.assumed, bonus.total))
    if entry.bonus is None or best.stat is None:
        unknown = tuple(option.stat for option in options if option.assumed and option.stat)
        return structs.replace(best, unknown=unknown) if unknown else best
    return _bonus_in(scene, character, best.stat, test, entry.bonus)


def _bonus_in(scene: Scene, character: Character, stat: Stat, test: Test, given: int | None) -> Bonus:
    known = character.sheet.bonus(stat) if given is None else given
    modifiers = [Modifier(stat.title_case, known or 0), *test.modifiers]
    if weakness := character.weakness(stat.ability):
        modifiers.append(Modifier(f"{stat.ability.title_case} damage", weakness))
    if test.run_up and (change := _run_up(character, stat)):
        modifiers.append(Modifier("speed", change))
    for layer in scene.active:
        modifiers += layer.modifiers(scene, character, stat, test)
    return Bonus(stat, tuple(modifiers), assumed=known is None)


def jump_modifier(speed: int) -> int:
    """What speed does to Jump checks: −6 for each 10 ft under 30, and +4 for each 10 ft over."""
    return 4 * ((speed - 30) // 10) if speed >= 30 else -6 * ((30 - speed) // 10)


def _run_up(character: Character, stat: Stat) -> int:
    """What speed adds to a leap. A listed or typed Jump bonus has the usual speed in it already."""
    sheet, mount = character.sheet, character.position.mount
    if mount and stat is Stat.RIDE:
        return jump_modifier(mount.speed)
    if stat is not Stat.JUMP:
        return 0
    derived = sheet.listed(Stat.JUMP) is None and sheet.bonus(Stat.JUMP) is not None
    usual = DEFAULT_SPEED if derived or sheet.speed is None else sheet.speed
    return jump_modifier(character.own_speed) - jump_modifier(usual)


def missed_by(stat: Stat | None, die: int, margin: int) -> int:
    """By how much a roll fails, given its total less the DC: 0 for a success, and otherwise at least 1."""
    success = die == 20 if stat in _NATURALS_DECIDE and die in (1, 20) else margin >= 0
    return 0 if success else max(1, -margin)


def _succeeds(character: Character, stat: Stat | None, die: int, margin: int) -> bool:
    return not missed_by(stat, die, margin) and (stat is not Stat.REFLEX or character.conscious)


def chance(scene: Scene, character: Character, test: Test) -> float:
    """The probability that the character passes a test."""
    bonus = bonus_for(scene, character, test)
    edge = bonus.total - test.dc
    return sum(_succeeds(character, bonus.stat, die, die + edge) for die in FACES) / len(FACES)


def check(
    play: Play,
    character: Character,
    test: Test,
    entry: Entry | None = None,
    audience: Audience = Audience.ALL,
) -> Result:
    """Roll a test. Without an entry the roll is automatic, and not one that the player chose to make."""
    bonus = _claim_bonus(play, character, test, entry)
    die = _d20(play, character, test, entry)
    total = die + bonus.total
    success = _succeeds(character, bonus.stat, die, total - test.dc)
    _announce(play, character, test, bonus, die, entry, audience, test.dc, success)
    return Result(success, total, 0 if success else max(1, test.dc - total), die)


def roll(
    play: Play,
    character: Character,
    test: Test,
    entry: Entry | None = None,
    audience: Audience = Audience.ALL,
) -> int:
    """Roll for a total, with no DC to beat."""
    bonus = _claim_bonus(play, character, test, entry)
    die = _d20(play, character, test, entry)
    _announce(play, character, test, bonus, die, entry, audience, None, None)
    return die + bonus.total


def contest(
    play: Play,
    side: tuple[Character, Test],
    against: tuple[Character, Test],
    entry: Entry | None = None,
    audience: Audience = Audience.ALL,
) -> tuple[bool, int]:
    """Roll an opposed check, whose tests' DCs are ignored. Returns whether `side` won, and by how much."""
    (character, test), (rival, rival_test) = side, against
    ours, theirs = _claim_bonus(play, character, test, entry), _claim_bonus(play, rival, rival_test, None)
    while True:
        die, rival_die = _d20(play, character, test, entry), _d20(play, rival, rival_test, None)
        won = wins(die, ours.total, rival_die, theirs.total)
        target = rival_die + theirs.total
        # A player sees their own side of it, which may rest on a bonus that they have yet to give.
        verdict = (None, None) if rival.player is None or won is None else (die + ours.total, not won)
        _announce(play, rival, rival_test, theirs, rival_die, None, audience, *verdict)
        _announce(play, character, test, ours, die, entry, audience, target, won)
        if won is not None:
            return won, die + ours.total - target
        entry = entry and PLAIN


def contest_chance(bonus: int, rival_bonus: int) -> float:
    """The probability of winning an opposed check."""
    results = [wins(die, bonus, rival_die, rival_bonus) for die, rival_die in product(FACES, FACES)]
    return results.count(True) / (len(results) - results.count(None))


def chance_against(scene: Scene, side: tuple[Character, Test], against: tuple[Character, Test]) -> float:
    """The probability that `side` wins a `contest`."""
    return contest_chance(bonus_for(scene, *side).total, bonus_for(scene, *against).total)


def wins(die: int, bonus: int, rival_die: int, rival_bonus: int) -> bool | None:
    """A tie goes to the higher bonus; None calls for a re-roll."""
    ours, theirs = (die + bonus, bonus), (rival_die + rival_bonus, rival_bonus)
    return None if ours == theirs else ours > theirs


def learn(play: Play, character: Character, stat: Stat, bonus: int) -> None:
    """Write a bonus on the character's sheet."""
    character.sheet = character.sheet.knowing({stat: bonus})
    play.emit(Learned(stat, bonus, who=character.id))
    note_bonuses(play, character)


def note_assumed(character: Character, stat: Stat) -> None:
    """If the sheet lacks a bonus that has been rolled with, see that giving it will rescore the roll."""
    if character.sheet.bonus(stat) is None and stat not in character.assumed:
        character.assumed = (*character.assumed, stat)


def note_bonuses(play: Play, character: Character) -> None:
    """Announce which of the bonuses that were assumed the sheet now gives."""
    known = {stat: bonus for stat in character.assumed if (bonus := character.sheet.bonus(stat)) is not None}
    character.assumed = tuple(stat for stat in character.assumed if stat not in known)
    for stat, bonus in known.items():
        play.emit(Corrected(stat, bonus, who=character.id))


def _claim_bonus(play: Play, character: Character, test: Test, entry: Entry | None) -> Bonus:
    """The bonus for a roll being made. One given for the first time is remembered; a later one is for now."""
    entry = entry or PLAIN
    if entry.skill and not character.sheet.can_try(entry.skill) and entry.bonus is None:
        raise RuleError(f"{entry.skill.title_case} needs training, and {character.name}'s sheet lacks it.")
    bonus = bonus_for(play.scene, character, test, entry)
    if bonus.stat and entry.bonus is not None and not character.sheet.settles(bonus.stat):
        learn(play, character, bonus.stat, entry.bonus)
    return bonus


def _d20(play: Play, character: Character, test: Test, entry: Entry | None) -> int:
    if entry and entry.roll is not None:
        return entry.roll
    return play.die(20, test.purpose, character)


def _announce(
    play: Play,
    character: Character,
    test: Test,
    bonus: Bonus,
    die: int,
    entry: Entry | None,
    audience: Audience,
    dc: int | None,
    success: bool | None,
) -> None:
    # Noting a secret roll as assumed would tell its player that it was made.
    for stat in bonus.unknown if audience is Audience.ALL else ():
        note_assumed(character, stat)
    play.emit(
        Rolled(
            test.purpose,
            die,
            bonus.modifiers,
            dc=None if test.secret_dc else dc,
            success=success,
            stat=bonus.stat,
            entered=bool(entry and entry.roll is not None),
            assumed=bonus.assumed,
            automatic=entry is None,
            unknown=bonus.unknown,
            who=character.id,
            audience=audience,
        )
    )
