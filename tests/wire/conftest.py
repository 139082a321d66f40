import pytest

from tests.wire.stand_in import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in
