import logging
from random import Random

import pytest
from hypothesis import settings

from tests.server import running

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def server(tmp_path, caplog, monkeypatch):
    """The bot on a simulated server. It goes by the texts alone until its `moments` is set.

    An error in its log fails the test, unless the test clears the log.
    """
    monkeypatch.setattr("bot.pipeline.change.token_bytes", Random(0).randbytes)  # the same dice in every run
    monkeypatch.setattr("bot.discord_io.card_pictures.LONGEST_WAIT", 20)  # however busy the machine is
    async with running(tmp_path / "bot.sqlite3") as running_server:
        yield running_server
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, [record.exc_info or record.getMessage() for record in errors]
