from bot.render.cards.screens import PAGE_LIMIT
from bot.render.components import MENU_LENGTH, SEPARATOR
from bot.render.rulebook import chapters
from bot.render.rulebook.entries import Table
from bot.render.rulebook.showing import all_rules, rule_lines, search
from bot.render.text import width
from rules.registry import SETTINGS


def test_each_rule_is_found_by_its_own_title():
    assert [rule.title for _, rule in all_rules() if search(rule.title)[0][1] is not rule] == []


def test_every_setting_of_the_game_is_explained_by_a_rule():
    assert set(SETTINGS) - {setting.key for _, rule in all_rules() for setting in rule.settings} == set()


def test_every_rule_fits_discords_lists_and_pages():
    assert max(len(chapters()), *(len(chapter.rules) for chapter in chapters())) <= MENU_LENGTH
    for chapter, rule in all_rules():
        assert len(rule.title) <= 60 and SEPARATOR not in rule.title
        assert max(map(width, rule_lines(chapter, rule, {}))) <= PAGE_LIMIT, rule.title


def test_every_table_is_rectangular():
    tables = [part for _, rule in all_rules() for part in rule.parts if isinstance(part, Table)]
    assert [table.header for table in tables if {len(row) for row in table.rows} != {len(table.header)}] == []
