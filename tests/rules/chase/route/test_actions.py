from rules.chase.actions import LineUp
from rules.chase.route.actions import StartSpeedChase
from rules.core.sheet import Stat
from tests.kit import Game, sheet
from tests.rules.chase.setups import chase


def test_npcs_who_are_only_names_are_lent_plus_8_to_flee_and_plus_5_to_pursue():
    game = Game()
    game.add("Mule")
    game.do(StartSpeedChase(LineUp(quarry=sheet("Vex"), pursuers=sheet("Watch")), "rooftops"))
    assert [game[name].sheet.bonus(Stat.JUMP) for name in ("Vex", "Watch", "Mule")] == [8, 5, None]


def test_when_a_chase_carries_on_to_a_route_its_npcs_are_lent_skills_and_its_players_are_not():
    game = chase()
    game.do(StartSpeedChase(LineUp(carries_on=True), "rooftops"))
    assert [game[name].sheet.bonus(Stat.JUMP) for name in ("Vex", "Ann")] == [8, None]
