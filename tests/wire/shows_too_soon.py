"""A fault to plant in a running bot: it tells Discord of an action without waiting for the disk."""

import asyncio

from bot.storage.database import Database

commit, under_way = Database.commit, set()


async def commit_later(database, statements):
    under_way.add(asyncio.create_task(commit(database, statements)))


Database.commit = commit_later
