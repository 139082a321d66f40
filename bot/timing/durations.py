"""Reading a length of time as people type it: 90 min, 1h30, half an hour, an hour and a half."""

import re

from pytimeparse2 import parse as parse_seconds  # type: ignore[import-untyped]

from rules.core.names import NUMBER_WORDS, folded, number_in

_LONGEST = 80  # characters
_UNIT = r"(?:second|sec|minute|min|hour|hr|day|week)s?"
_IN_FIGURES = (
    (r"\.$", ""),
    (r"(?<=\w)-(?=[a-z])", " "),
    (r"\bhourly\b", "hour"),
    (r"\bdaily\b", "day"),
    (r"(?<=\d) of\b", ""),
    (r"(\d+) and (?:a|1) half", r"\1.5"),
    (r"^(?:and )?(?:a |1 )?half(?: of)?(?: an?)? ", "0.5 "),
    (r"^(?:a |1 )?quarter(?: of)?(?: an?)? ", "0.25 "),
    (r"^3 quarters(?: of)?(?: an?)? ", "0.75 "),
    (rf"(?:^|\ban? )({_UNIT})\b", r"1 \1"),
    (r"(\d+) ?([a-z]+) and (?:a|1) half$", r"\1.5 \2"),
    (r"(\d+) ?([a-z]+) and (?:a|1) quarter$", r"\1.25 \2"),
    (r",? and |, ", " "),
    (r"(?<![a-z])(h|hrs?|hours?) ?(\d+)$", r"\1 \2m"),
    (r"(?<![a-z])(m|mins?|minutes?) ?(\d+)$", r"\1 \2s"),
)


def seconds_in(typed: str) -> float | None:
    """The seconds in a length of time that has its units, or None if it is no such thing."""
    if len(typed) > _LONGEST:
        return None
    words = folded(typed.replace("½", " and a half "))  # Folding would make 1½ into 11/2.
    words = re.sub(rf"\b(?:{NUMBER_WORDS})\b", lambda number: str(number_in(number[0])), words)
    for pattern, figures in _IN_FIGURES:
        words = re.sub(pattern, figures, words)
    seconds = parse_seconds(words) if re.fullmatch(r"[\d.].*[a-z]", words) else None
    return seconds if isinstance(seconds, int | float) else None
