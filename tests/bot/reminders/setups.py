"""Setting a table waiting, and reading what the timer has done to it."""

from bot.client import HueAndCry
from bot.extensions import EXTENSIONS

SENDS = ("POST", "/channels/*/messages")


def there_and_back(throw):
    """Dice under which nobody is caught or left behind."""
    return min(throw.sides, 15 if throw.round % 2 else 5)


async def second_round(server, channel=None, **settings):
    """A chase in which Ann and Bob are awaited for round 2, from now.

    Runners gain ground in odd rounds and lose it in even ones, so each starts round 2 at 120 ft.
    """
    server.dice.otherwise = there_and_back
    gm, ann, bob = (user.at(channel or server.channel) for user in (server.gm, server.ann, server.bob))
    await gm.slash("chase start", lead=150)
    await gm.slash("scene settings", setting="pictures", value="off", **settings)
    await ann.slash("chase join")
    await bob.slash("chase join")
    await gm.slash("scene next")


def reminders(server, channel=None):
    return [message for message in server.messages(channel) if message.content.startswith("⏰")]


def reminded(server, channel=None):
    """Whom each reminder pinged."""
    return [server.pinged(message) for message in reminders(server, channel)]


async def outage(server, seconds):
    """The bot is off for a while."""
    await server.env.bot.close_storage()
    await server.wait(seconds)
    await server.env.restart_bot(HueAndCry(server.database, EXTENSIONS, server.dice))
    await server.wait(0.001)
