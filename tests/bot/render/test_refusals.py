import re
from pathlib import Path

import rules
from bot.render.words.refusals import REMEDIES, refusal_words
from rules.core.errors import Remedy, RuleError


def test_every_remedy_has_words():
    assert set(REMEDIES) == set(Remedy)


def test_a_refusal_gives_its_cause_and_then_the_command():
    words = refusal_words(RuleError("There is no fire here.", Remedy.START_FIRE))
    assert words == "There is no fire here. The GM starts one with /fire start."


def test_the_rules_name_no_slash_command():
    sources = (path.read_text(encoding="utf-8") for path in Path(rules.__file__).parent.rglob("*.py"))
    assert [named for source in sources for named in re.findall(r"(?<=[ `\"(])/[a-z]+\b.*", source)] == []
