"""The SRD's tables, which set several creatures side by side."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.importers.sheets.blocks.heading import SIZE_AND_TYPE, read_heading
from bot.importers.sheets.blocks.splitting import Block
from bot.importers.sheets.bounds import check_count

_LABEL = re.compile(
    r"\s*(Hit Dice|Initiative|Speed|Armou?r(?: Class)?(?=:|\s\s|\t)|Armou?r Class|AC|"
    r"Base(?: At\w+ ?/(?:\s?Gr\w+)?|(?= ?\t|\s\s))|(?:Attack/)?Grapple|(?:Full )?Attacks?|Damage(?=:)|"
    r"(?:Space|Face)/Reach|Special(?: Attacks| Qualities)?|Qualities|Saves|Abilities|Skills|Feats|"
    r"Environment|Climate/Terrain)(?!\w) ?:?",
    re.I,
)
# A narrow first column wraps its longer labels.
_WHOLE_LABELS = {
    "base": "base attack/grapple",
    "attack/grapple": "base attack/grapple",
    "grapple": "base attack/grapple",
    "armor": "armor class",
    "armour": "armor class",
    "qualities": "special qualities",
}
_RULER = re.compile(r"^ *-{3,}(?: +-{3,}){2,} *$", re.M)
_LAST_LABELS = ("feats", "environment", "climate/terrain")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_HIT_POINTS = re.compile(r"\d ?hp\)")
_HEAD_LABEL = re.compile(r"Size(?:/| and )Type:?|Name:")
_MOST_ROWS = 120
_MOST_HEAD_ROWS = 8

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
    *above, margin = block.head.split("\n")[-_MOST_ROWS:]
    rows = _rows((margin + block.body).split("\n", 2 * _MOST_ROWS))
    dice = rows.get("hit dice", [""])
    columns = [cell.position for cell in _cells(dice[0]) if re.search(r"d\d", cell.text)]
    if rulers := _RULER.findall("\n".join(above[-12:])):
        ruled = [dashes.start() for dashes in re.finditer("-+", rulers[-1])]
        columns = [at for at in ruled[1:] if re.match(r"\S+ ?d\d", dice[0][at:])] or columns
    count = len(columns) if len(columns) > 1 else len(_HIT_POINTS.findall(" ".join(dice)))
    if count < 2 or not _side_by_side(rows):
        return [block]
    check_count(count)
    if len(columns) > 1:
        values = {label: _by_position(lines, columns) for label, lines in rows.items()}
    else:
        values = {label: _by_seam(label, lines, count) for label, lines in rows.items()}
    lines = [line for line in above if re.search(r"\w", line) or _RULER.match(line)]
    while lines and _RULER.match(lines[-1]):
        lines.pop()
    heads = _heads(lines, columns, count)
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
            if name in _LAST_LABELS:
                break
            current = rows.setdefault(_WHOLE_LABELS.get(name.partition(" ")[0], name), [])
            line = re.sub(r"[^\t]", " ", label[0]) + line[label.end() :]
        current.append(line)
    return rows


def _cells(line: str, columns: Sequence[int] = ()) -> list[_Cell]:
    """Cells are parted by tabs or runs of spaces, or by one space where a full cell meets the next column."""
    if "\t" in line:
        return [_Cell(at, text.strip()) for at, text in enumerate(line.split("\t")) if text.strip()]
    for column in columns:
        if line[column - 1 : column] == " ":
            line = f"{line[: column - 1]}\n{line[column:]}"
    return [_Cell(cell.start(), cell[0]) for cell in _SPACED_CELL.finditer(line.replace("\v", " "))]


def _by_position(lines: list[str], columns: list[int]) -> list[str]:
    texts = [""] * len(columns)
    for line in lines:
        cells = _cells(line)[: 2 * len(columns)]
        if len(cells) < len(columns) and "\t" not in line:
            cells = _cells(line, columns)
        for order, cell in enumerate(cells):
            at = order if len(cells) == len(columns) else _nearest(columns, cell.position)
            texts[at] += f" {cell.text}"
    return texts


def _nearest(columns: list[int], position: int) -> int:
    return min(range(len(columns)), key=lambda at: abs(columns[at] - position))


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


def _heads(above: list[str], columns: list[int], count: int) -> list[str]:
    """The name and type over each column. Columns with no names are numbered after the table's title."""
    heads = _aligned_heads(above, columns) if len(columns) == count else _run_on_heads(above, count)
    if all(read_heading(head, rated=False).name for head in heads):
        return heads
    titles = [line for line in above if len(_cells(line)) == 1 and not SIZE_AND_TYPE.search(line)]
    title = read_heading("\n".join(titles), rated=False).name or "Creature"
    return [f"{title[:50]} {number}\n{head}" for number, head in enumerate(heads, 1)]


def _aligned_heads(above: list[str], columns: list[int]) -> list[str]:
    def is_head(line: str) -> bool:
        cells = _cells(line)
        in_columns = line[0] in " \t" or len(cells) > 1
        return in_columns and len(cells) <= len(columns) and not cells[0].text.endswith((":", "---"))

    lines = [_HEAD_LABEL.sub("", line) for line in above[-_MOST_HEAD_ROWS:]]
    rows = list(takewhile(is_head, filter(str.strip, reversed(lines))))
    return [" ".join(head.split()) for head in _by_position(rows[::-1], columns)]


def _run_on_heads(above: list[str], count: int) -> list[str]:
    """Heads from a paste that has each cell on its own line, or a whole row on one."""
    kinds = list(SIZE_AND_TYPE.finditer(text := "\n".join(above[-2 * count - 1 :])))[-count:]
    if len(kinds) < count:
        return [""] * count
    before = text[: kinds[0].start()].split("\n")
    between = [text[one.end() : other.start()].strip() for one, other in pairwise(kinds)]
    if all(between):
        names = [before[-1] or "".join(before[-2:-1]), *between]
    elif "\n" in text[kinds[0].end() : kinds[-1].start()]:
        names = before[:-1][-count:]
    else:
        names = "".join(before[-2:-1]).split()
    names = names if len(names) == count else [""] * count
    return [f"{name}\n{kind[0]}" for name, kind in zip(names, kinds, strict=True)]
