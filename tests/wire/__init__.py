"""A stand-in Discord on 127.0.0.1, for what only a real process shows: start-up, kills, retries, CPU.

async with StandIn() as discord, Program(discord, folder) as bot:
    channel = discord.open_channel()
    gm, ann = Player(discord, channel, "Gil"), Player(discord, channel, "Ann")
    await gm.slash("chase start", quarry="Vex")
    await ann.click("Run")
    await discord.until(lambda: "Ann" in channel.card.text)
"""
