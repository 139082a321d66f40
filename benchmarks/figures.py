"""A measured figure beside its target, and tables of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    """One row of the report."""

    what: str
    target: str
    measured: str
    met: bool

    def cells(self) -> Sequence[str]:
        """The row as it is printed."""
        return self.what, self.target, self.measured, "yes" if self.met else "**no**"


def ms(seconds: float) -> str:
    """Seconds as milliseconds, to a useful precision."""
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def against(what: str, cost: float, base: float, most: float, base_name: str = "the floor") -> Figure:
    """A time that may be at most so many times another."""
    measured = f"{cost / base:.2f}× ({ms(cost)} against {ms(base)})"
    return Figure(what, f"at most {most:g}× {base_name}", measured, cost <= most * base)


def row(cells: Iterable[object]) -> str:
    """A line of a Markdown table."""
    return f"| {' | '.join(map(str, cells))} |"


def heading(*names: str) -> str:
    """The top of a Markdown table."""
    return f"{row(names)}\n{row('---' for _ in names)}"
