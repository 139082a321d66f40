import json
import subprocess
import sys

import pytest

from bot.cli import main

STAT_BLOCK = "Vex\nMedium humanoid\nInit +2\nAC 15, touch 12\nhp 9\nFort +1, Ref +4, Will +0\nSpeed 40 ft.\n"


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "vex.txt"
    path.write_text(STAT_BLOCK)
    return path


def test_sheet_prints_json(sheet, capsys):
    assert main(["sheet", str(sheet), "--json"]) == 0
    [vex] = json.loads(capsys.readouterr().out)
    assert (vex["speed"], vex["hp"]) == (40, 9)


def test_a_missing_sheet_gets_a_message(tmp_path, capsys):
    assert main(["sheet", str(tmp_path / "nobody.txt")]) == 2
    assert "Check the path" in capsys.readouterr().err


def test_a_mistyped_settings_file_is_not_taken_for_an_empty_one(tmp_path, capsys):
    assert main(["--env-file", str(tmp_path / "typo.env"), "backup"]) == 2
    assert "no settings file" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["--help"], ["sheet", "{sheet}"]])
def test_help_and_sheet_do_not_wait_for_discord_py(arguments, sheet, pytestconfig):
    command = [sys.executable, "-X", "importtime", "-m", "bot.cli"]
    command += [argument.format(sheet=sheet) for argument in arguments]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "bot.settings" in imported
    assert "discord" not in imported
