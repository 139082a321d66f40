"""A stat block's list of skills."""

import re

from bot.importers.sheets.blocks.labels import BONUS, labelled, signed, unbracketed, up_to_next_label
from bot.importers.sheets.vocabulary import SKILL_NAMES

_SPELLINGS = {name.replace(" ", ""): name for name in SKILL_NAMES}
_NAME = "|".join(name.replace(" ", " ?") for name in sorted(SKILL_NAMES))
_SKILL = re.compile(
    rf"(?<![a-z])({_NAME})((?: or (?:{_NAME}))?(?: ?\([^()]{{1,99}}\))?)"
    rf"[ :]{{0,2}}{BONUS}(?! ?(?:ranks?|ft)\b)",
    re.I,
)
_LABEL = labelled(r"skills(?: ?(?:and|&|/) ?feats)?|feats (?:and|&) skills")
_SITUATIONAL = re.compile(r"(?<=\d)(?: ?\((?:[^()]|\([^()]*\))*+\))+")
_BREAKS_OFF = re.compile(r"\. |\b(?:when|while|if|racial|has|have|gains?)\b", re.I)
_SENSES = re.compile(rf"\b(Listen|Spot|Perception):?\s?{BONUS}", re.I)
_LONGEST_LIST = 1500
_LONGEST_GAP = 90
_MOST_LABELS = 3


def read_skills(text: str) -> dict[str, int] | None:
    """The base bonus of each skill listed, or None if there is no list."""
    for label in list(_LABEL.finditer(text))[:_MOST_LABELS]:
        listing = " ".join(text[label.end() : label.end() + _LONGEST_LIST].split())
        skills = _listed(up_to_next_label(_SITUATIONAL.sub("", listing)))
        if skills or re.match(r"[-;]|none\b|Feats\b", listing, re.I):
            return skills
    return None


def read_senses(text: str) -> dict[str, int]:
    """The skills that the later layouts print beside initiative."""
    line = re.split(r"\b(?:AC|Skills|Armor Class)\b", unbracketed(text[:400]), maxsplit=1, flags=re.I)[0]
    return {name.lower(): signed(bonus) for name, bonus in reversed(_SENSES.findall(line))}


def _listed(listing: str) -> dict[str, int]:
    skills: dict[str, int] = {}
    end = 0
    for skill in _SKILL.finditer(listing):
        between = unbracketed(listing[end : skill.start()])
        if _BREAKS_OFF.search(between) or (skills and len(between) > _LONGEST_GAP):
            break
        name = _SPELLINGS.get(skill[1].lower().replace(" ", ""), skill[1].lower())
        skills.setdefault(f"{name} {skill[2].strip().lower()}".strip(), signed(skill[3]))
        end = skill.end()
    return skills
