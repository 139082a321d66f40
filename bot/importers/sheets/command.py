"""What `hue-and-cry sheet FILE` prints."""

import json
from pathlib import Path

from bot.importers.sheets.bounds import MAX_BYTES
from bot.importers.sheets.importer import read_sheets
from bot.importers.sheets.reading import Reading
from bot.importers.sheets.summary import caveats, sheet_lines, skills_of
from bot.importers.sheets.vocabulary import save_name
from rules.core.errors import RuleError
from rules.core.sheet import ABILITIES, SAVES, Stat, System


def read_file(path: Path) -> bytes:
    """A file's bytes, as far as the first that is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RuleError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def describe_file(path: Path, *, as_json: bool) -> str:
    """What the importer reads from a file, in words or as a JSON list with one object per creature."""
    readings = read_sheets(read_file(path))
    if as_json:
        return json.dumps([_record(reading) for reading in readings], indent=2)
    return "\n\n".join(
        "\n".join([reading.sheet.name or "(no name)", *sheet_lines(reading.sheet), *caveats(reading)])
        for reading in readings
    )


def _record(reading: Reading) -> dict[str, object]:
    sheet = reading.sheet
    record: dict[str, object] = {
        "name": sheet.name or None,
        "system": sheet.system,
        **{
            field: getattr(sheet, field)
            for field in ("size", "speed", "fly", "swim", "climb", "hp", "ac", "touch", "bab", "cmd")
        },
        **{name: sheet.bonuses.get(name) for name in (Stat.INITIATIVE, *SAVES, Stat.GRAPPLE, "cmb")},
        "abilities": {ability: sheet.abilities.get(ability) for ability in ABILITIES},
        "skills": skills_of(sheet) | reading.untrained,
        "traits": sorted(sheet.traits),
        "not_read": reading.missing,
    }
    if sheet.system is System.DND5E:
        record["saves"] = {ability: sheet.bonuses.get(save_name(ability)) for ability in ABILITIES}
    if sheet.system is System.PF2E:
        record[Stat.INITIATIVE] = sheet.bonuses.get(Stat.INITIATIVE, sheet.bonuses.get("perception"))
    return record
