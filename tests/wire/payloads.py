"""The fixed objects that Discord sends, with the fields that it really includes."""

import itertools
import time

import discord

EPOCH_MS = 1_420_070_400_000
JOINED = "2024-01-01T00:00:00+00:00"
APPLICATION_ID = 900_000_000_000_000_001
TOKEN = "stand-in.token"
MEMBER_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
).value

_serial = itertools.count()


def snowflake():
    """A new id which, like Discord's, tells when it was made."""
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def user(user_id, name):
    return {"id": str(user_id), "username": name, "global_name": name, "discriminator": "0", "avatar": None}


BOT_USER = user(APPLICATION_ID, "Hue & Cry") | {"bot": True}

APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Hue & Cry",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(APPLICATION_ID + 1, "owner"),
    "verify_key": "",
    "flags": 0,
}


def member(account):
    return {"user": account, "roles": [], "joined_at": JOINED, "flags": 0, "deaf": False, "mute": False}


def channel(channel_id, guild_id):
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "table",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(guild_id, channel_ids):
    everyone = {
        "id": str(guild_id),
        "name": "@everyone",
        "permissions": str(MEMBER_PERMISSIONS),
        "colors": {"primary_color": 0},
    }
    return {
        "id": str(guild_id),
        "name": "server",
        "unavailable": False,
        "owner_id": APPLICATION["owner"]["id"],
        "member_count": 1,
        "roles": [everyone],
        "members": [member(BOT_USER)],
        "channels": [channel(each, guild_id) for each in channel_ids],
    }
