"""What `hue-and-cry chase FILE` prints."""

import json
import sys
from pathlib import Path

from bot.importers.chases.reading import read_chase
from bot.importers.sheets.command import read_file
from rules.chase.authored.course import Obstacle
from rules.core.sheet import title_of


def describe_chase(path: Path, *, as_json: bool) -> str:
    """What is read from a file, in words or as JSON. What is not read goes to standard error."""
    reading = read_chase(read_file(path))
    reading.require_playable()
    for note in reading.notes:
        print(f"Line {note.line}: {note.text}", file=sys.stderr)
    obstacles = reading.course.obstacles
    if as_json:
        records = [
            {
                "name": obstacle.name,
                "points": obstacle.points,
                "approaches": [{"skill": skill.lower(), "dc": dc} for skill, dc in _checks(obstacle)],
            }
            for obstacle in obstacles
        ]
        return json.dumps({"procedure": reading.procedure, "obstacles": records}, indent=2)
    lines = (f"{o.name} | {' / '.join(f'{skill} {dc}' for skill, dc in _checks(o))}" for o in obstacles)
    return "\n".join([f"procedure: {reading.procedure}", *lines])


def _checks(obstacle: Obstacle) -> list[tuple[str, int]]:
    return [(title_of(skill), way.dc) for way in obstacle.ways for skill in way.skills]
