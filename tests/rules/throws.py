"""Which dice a game threw. A scripted face fits many dice, so it cannot show that alone."""

from rules.core.events import Hurt


def sides(game, purpose):
    """The sizes of the dice that `Dice.next` has scripted for a purpose, and that have been thrown."""
    return {throw.sides for throw in game.dice.thrown if throw.purpose == purpose}


def damage_dice(game):
    """The cause and the dice of each wound of the last action."""
    return [(hurt.cause, hurt.dice) for hurt in game.happened(Hurt)]
