"""Reading what people type for a name, or for how many: "eowyn", "four watchmen", "watchman x4"."""

import re
import unicodedata
from collections.abc import Callable, Iterable

_WORD = re.compile(r"(?<!\w)-\d+|\w+|[^ -~]")  # "Level -1" is not "Level 1", and emoji count.
_PLAINER = str.maketrans(
    {
        **dict.fromkeys("‘’‛ʻʼ′`´", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("‐‑‒–—−", "-"),
        # Unicode does not take these apart into a letter and an accent.
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ħ": "h",
        "ı": "i",
        "ð": "d",
        "þ": "th",
        "æ": "ae",
        "œ": "oe",
    }
)
_ACCENT = re.compile("[\u0300-\u036f]")  # The marks of other scripts make a different letter.
_PLURALS = (("men", "man"), ("ves", "f"), ("ies", "y"), ("s", ""), ("es", ""), ("oxen", "ox"))

_UNDER_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: number for number, word in enumerate(_UNDER_TWENTY.split())},
    **{
        f"{ten} {unit}".strip(): 10 * tens + units
        for tens, ten in enumerate(_TENS.split(), 2)
        for units, unit in enumerate(("", *_UNDER_TWENTY.split()[1:10]))
    },
    "a pair": 2,
    "a couple": 2,
    "half a dozen": 6,
    "a dozen": 12,
    "a hundred": 100,
    "one hundred": 100,
}
NUMBER_WORDS = "|".join(words.replace(" ", "[ -]") for words in sorted(_NUMBERS, key=len, reverse=True))
"""A pattern for a number that is spelled out, up to a hundred."""

_COUNT_FIRST = re.compile(
    rf"(?P<count>\d{{1,6}}|{NUMBER_WORDS})(?: ?[x×](?: |$)| ?×| |$)(?:of )?(?:the )?(?P<name>.*)", re.I
)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?×) ?(?P<count>\d{1,6})", re.I)


def folded(name: str) -> str:
    """A name without letter case, accents, curly quotes or spare spaces."""
    plain = name.casefold()
    if not plain.isascii():
        plain = _ACCENT.sub("", unicodedata.normalize("NFKD", plain.translate(_PLAINER)))
        plain = plain.casefold().translate(_PLAINER)  # Taking a letter apart can leave another of these.
    return " ".join(plain.split())


def same_name(one: str, other: str) -> bool:
    """Whether two names are alike once folded."""
    return folded(one) == folded(other)


def singulars(name: str) -> list[str]:
    """What a name in lower case could be the plural of."""
    return [name.removesuffix(many) + one for many, one in _PLURALS if name.endswith(many)]


def _words(name: str) -> list[str]:
    return [word for word in _WORD.findall(folded(name)) if word != "the"] or [name]


def essence(name: str) -> tuple[str, ...]:
    """A name's folded words, without punctuation, "the" or a final s."""
    return tuple(word.removesuffix("s") for word in _words(name))


def _same_word(one: str, other: str) -> bool:
    return one == other or one in singulars(other) or other in singulars(one)


def named(typed: str, names: Iterable[str]) -> list[str]:
    """The names that were typed in full. One with the very same accents beats those that only fold alike."""
    plain, exact = folded(typed), " ".join(typed.casefold().split())
    alike = [name for name in dict.fromkeys(names) if folded(name) == plain]
    return [name for name in alike if name.casefold() == exact] or alike


def matching(typed: str, names: Iterable[str], *, whole_words: bool = False) -> list[str]:
    """The names that someone could mean, by the first of these tests that any name passes.

    The whole name; the same words, singular or plural; its beginning; any other part of it; some of its
    words. `whole_words` skips the two tests that take part of a word.
    """
    known, plain, words = list(dict.fromkeys(names)), folded(typed), _words(typed)
    if (found := named(typed, known)) or not plain:
        return found
    fragments: list[Callable[[str], bool]] = [
        lambda name: folded(name).startswith(plain),
        lambda name: plain in folded(name),
    ]
    tests: list[Callable[[str], bool]] = [
        lambda name: len(its := _words(name)) == len(words) and all(map(_same_word, words, its)),
        *([] if whole_words else fragments),
        lambda name: all(any(_same_word(word, its) for its in _words(name)) for word in words),
    ]
    return next(filter(None, (list(filter(fits, known)) for fits in tests)), [])


def completions(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what has been typed so far, those that begin with it first."""
    plain = folded(typed)
    places = ((folded(name).find(plain), name) for name in names)
    return [name for at, name in sorted(places, key=lambda pair: pair[0] > 0) if at >= 0]


def number_in(typed: str) -> int | None:
    """The number that is all of what was typed, in figures or in words."""
    plain = folded(typed)
    return int(plain) if re.fullmatch(r"\d{1,6}", plain) else _NUMBERS.get(plain.replace("-", " "))


def counted(typed: str) -> tuple[int | None, str]:
    """How many, if that is given, and of what: "4 drow", "two of the watchmen", "watchman x4" or "4"."""
    words = " ".join(typed.split())
    match = _COUNT_FIRST.fullmatch(words) or _COUNT_LAST.fullmatch(words)
    count = number_in(match["count"]) if match else None
    return (count, match["name"]) if match and count is not None else (None, words)


def matching_some(typed: str, names: Iterable[str]) -> tuple[int | None, list[str]]:
    """`matching`, after any count. A name such as Two Fingers is not taken for two of something."""
    known, (count, rest) = list(names), counted(typed)
    is_a_name = count is None or any(folded(name).startswith(folded(typed)) for name in known)
    if not is_a_name and (found := matching(rest, known)):
        return count, found
    return None, matching(typed, known)


def mentioned(sentence: str, names: Iterable[str]) -> list[str]:
    """The names whose every word is in a sentence, less any that is only part of another of them."""
    said = _words(sentence)
    words = {name: set(_words(name)) for name in names}
    found = [name for name, its in words.items() if all(any(_same_word(w, s) for s in said) for w in its)]
    return [name for name in found if not any(words[name] < words[other] for other in found)]
