"""The SRD's tables, which set several creatures side by side."""

import re
from typing import NamedTuple

from bot.sheets.blocks.heading import SIZE_AND_TYPE, read_heading
from bot.sheets.blocks.splitting import Block
from bot.sheets.bounds import check_count

_LABEL = re.compile(
    r"\s*(Hit Dice|Initiative|Speed|Armou?r Class|AC|Base At\w+ ?/\s?Gr\w+|(?:Full )?Attacks?|Damage|"
    r"(?:Space|Face)/Reach|Special \w+|Saves|Abilities|Skills|Feats|Environment|Climate/Terrain)\b ?:?",
    re.I,
)
_LAST_LABELS = ("feats", "environment", "climate/terrain")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_HIT_POINTS = re.compile(r"\d ?hp\)")
_MOST_ROWS = 120

# Where one creature's value ends and the next begins, once a paste has lost the columns.
_SEAMS = {
    "hit dice": r"(?<=hp\)) ",
    "initiative": r"(?<=[\d)]) (?=[+-])",
    "speed": r"(?<=[.)]) (?=\d|Fly|Swim|Climb|Burrow)",
    "armor class": r"(?<=\d) (?=-?\d)",
    "ac": r"(?<=[\d)]) (?=\d)",
    "base attack/grapple": r" (?=\+\d+/)",
    "saves": r" (?=Fort)",
    "abilities": r" (?=Str)",
    "skills": r"(?<=[\d)-]) (?=[A-Z]|-+(?: |$))",
}


class _Cell(NamedTuple):
    position: int
    text: str


def split_columns(block: Block) -> list[Block]:
    """One block for each creature in a table. Any other block comes back as it is."""
    if not block.body.lower().startswith("hit dice"):
        return [block]
    *above, margin = block.head.split("\n")
    rows = _rows((margin + block.body).split("\n"))
    dice = rows.get("hit dice", [""])
    columns = [cell.position for cell in _cells(dice[0]) if re.search(r"d\d", cell.text)]
    count = len(columns) if len(columns) > 1 else len(_HIT_POINTS.findall(" ".join(dice)))
    if count < 2 or not _side_by_side(rows):
        return [block]
    check_count(count)
    if len(columns) > 1:
        values = {label: _by_position(lines, columns) for label, lines in rows.items()}
    else:
        values = {label: _by_seam(label, lines, count) for label, lines in rows.items()}
    heads = _heads([line for line in above if re.search(r"\w", line)], count)
    return [
        Block(head + "\n", "\n".join(f"{label.title()}: {cells[at]}" for label, cells in values.items()))
        for at, head in enumerate(heads)
    ]


def _side_by_side(rows: dict[str, list[str]]) -> bool:
    return len(re.findall(r"\d+", " ".join(rows.get("initiative", ["0 0"])))) > 1


def _rows(lines: list[str]) -> dict[str, list[str]]:
    """Each label's lines, with the label blanked so that the cells keep their places."""
    rows: dict[str, list[str]] = {}
    current: list[str] = []
    for line in [line for line in lines if line.strip(" \t-+=:")][:_MOST_ROWS]:
        if label := _LABEL.match(line):
            name = " ".join(label[1].lower().split())
            if name in _LAST_LABELS or name in rows:
                break
            current = rows[name] = []
            line = re.sub(r"[^\t]", " ", label[0]) + line[label.end() :]
        current.append(line)
    return rows


def _cells(line: str) -> list[_Cell]:
    if "\t" in line:
        return [_Cell(at, text.strip()) for at, text in enumerate(line.split("\t")) if text.strip()]
    return [_Cell(cell.start(), cell[0]) for cell in _SPACED_CELL.finditer(line.replace("\v", " "))]


def _by_position(lines: list[str], columns: list[int]) -> list[str]:
    texts = [""] * len(columns)
    for line in lines:
        cells = _cells(line)[: 2 * len(columns)]
        for order, cell in enumerate(cells):
            distances = [abs(column - cell.position) for column in columns]
            at = order if len(cells) == len(columns) else distances.index(min(distances))
            texts[at] += f" {cell.text}"
    return texts


def _by_seam(label: str, lines: list[str], count: int) -> list[str]:
    """Part a row whose columns ran together. One that does not part cleanly is left unread."""
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    if label not in _SEAMS or not lines:
        return [""] * count
    # Cells that wrap come either line by line across the page, or each one whole in turn.
    for text in (lines[0], " ".join(lines)):
        if len(parts := re.split(_SEAMS[label], text)) == count:
            return parts
    return [""] * count


def _heads(above: list[str], count: int) -> list[str]:
    """The name and type over each column, under the title of the table."""
    heads = [""] * count
    while above and len(cells := _head_cells(above[-1], count)) == count:
        heads = [f"{cell}\n{head}" for cell, head in zip(cells, heads, strict=True)]
        above.pop()
        if all(read_heading(head, rated=False).name for head in heads):
            return heads
    title = read_heading("\n".join(above), rated=False).name or "Creature"
    return [f"{title[:50]} {number}\n{head}" for number, head in enumerate(heads, 1)]


def _head_cells(line: str, count: int) -> list[str]:
    cells = [cell.text for cell in _cells(line)]
    if len(cells) > 1:
        return cells[-count:]
    ends = [kind.end() for kind in SIZE_AND_TYPE.finditer(line)]
    if len(ends) == count:
        return [line[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    return line.split()
