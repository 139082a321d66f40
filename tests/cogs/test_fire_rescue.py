async def test_a_rescue_is_played_by_buttons_and_the_ending_says_who_was_saved(server):
    server.moments = True
    server.dice.otherwise = lambda throw: throw.sides
    await server.gm.slash("fire start", goal="Trapped child")
    await server.ann.press("Join")
    await server.gm.slash("scene edit", who="Ann", sheet="hp 20, int 10, spot +0, will +0")
    assert "**Get Trapped child out** · 4 rounds left" in server.text()
    await server.ann.press("Rush in")
    await server.gm.press("Next round")
    for _ in range(2):
        await server.ann.press("Rush them out")
    assert "You saved Trapped child." in server.text()
    assert (await server.scene()).over
