"""A chase as the plain text that reads back as the same chase."""

from rules.chase.authored.course import Course, Obstacle, Procedure, Way
from rules.chase.authored.ways import mishap_words
from rules.core.sheet import title_of


def chase_text(course: Course, procedure: Procedure, headers: dict[str, str]) -> str:
    """The lines that set the chase up, and then one for each obstacle."""
    given = {**headers, "procedure": procedure, "system": course.system}
    lines = [f"{key}: {value}" for key, value in given.items() if value]
    first_faces = {at: face for face, at in course.by_face().items()}
    for at, obstacle in enumerate(course.obstacles):
        number = f"{at + 1}."
        if procedure is Procedure.TABLE:
            number = "-".join(map(str, dict.fromkeys(obstacle.faces or (first_faces[at],))))
        lines.append(f"{number} {_fields(obstacle)}")
    return "\n".join(lines)


def _fields(obstacle: Obstacle) -> str:
    points = f"points {obstacle.points}" if obstacle.points else ""
    return " | ".join(filter(None, (obstacle.name, *map(_way, obstacle.ways), points, obstacle.text)))


def _way(way: Way) -> str:
    check = f"{' or '.join(map(title_of, way.skills))} {way.dc}"
    return f"{way.label}: " * bool(way.label) + check + f" ({mishap_words(way)})" * bool(way.mishaps)
