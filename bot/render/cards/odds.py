"""The odds, as the GM reads them."""

from math import sqrt

from bot.render.cards.screens import PAGE_LIMIT
from bot.render.text import pages
from bot.render.words.telling import name
from rules.chase.layer import ChaseView
from rules.odds.outlook import Outlook
from rules.view import View


def odds_text(outlook: Outlook, seen: View) -> str:
    """The chance of a catch, the likely length, and each pursuer's chance."""
    if outlook.trials:
        margin = 1 / sqrt(outlook.trials)  # two standard errors, at their widest
        method = f"simulated, {outlook.trials} chases, within about {margin:.0%}"
        meaning = "before the chase ends"
    else:
        method, meaning = "exact", "if nobody else catches it first"
    end, chase = outlook.likely_end, seen.layer(ChaseView)
    move = "their best choice" if chase and chase.standing.moment else "the plain move"
    lines = [
        f"**Odds** ({method})",
        f"A catch: **{outlook.catch:.0%}**",
        f"Likely to end in round **{end}**" if end else "No end in sight",
        f"-# If everyone takes {move} from here on, and tackles when they can.",
        f"Reaches the quarry, {meaning}:",
        *(f"**{name(seen, who)}** {chance:.0%}" for who, chance in outlook.reach.items()),
    ]
    first, *rest = pages(lines, PAGE_LIMIT)
    return "\n".join((*first, f"…and {sum(map(len, rest))} more.") if rest else first)
