"""Commits that share a transaction, and still stand or fall each as a whole."""

import asyncio

from bot.storage.database import Database, Statement, StorageError


def adding(*servers):
    return [Statement("INSERT INTO servers VALUES (?, x'')", (server,)) for server in servers]


async def test_a_commit_that_fails_leaves_nothing_and_takes_no_other_with_it(tmp_path):
    database = await Database.open(tmp_path / "bot.sqlite3")
    commits = (database.commit(adding(*servers)) for servers in ((1,), (2, 3, 3), (4,)))
    first, second, third = await asyncio.gather(*commits, return_exceptions=True)
    stored = await database.read(tuple[int], "SELECT id FROM servers")
    await database.close()
    assert (first, type(second), third) == (None, StorageError, None)
    assert stored == [(1,), (4,)]


async def test_a_scrub_never_commits_half_of_a_transaction(tmp_path):
    database = await Database.open(tmp_path / "bot.sqlite3")
    failing = asyncio.ensure_future(database.commit(adding(1, 2, 2)))
    while not failing.done():
        await database.scrub()
    stored = await database.read(tuple[int], "SELECT id FROM servers")
    await database.close()
    assert (type(failing.exception()), stored) == (StorageError, [])
