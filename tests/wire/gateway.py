"""The gateway: one shard's websocket, in plain text frames."""

import contextlib

import msgspec
from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, discord):
        self.sessions = 0
        self.intents = None
        self._discord = discord
        self._socket = None
        self._sequence = 0

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await _send(socket, {"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(socket, frame.json())
        return socket

    async def dispatch(self, event, data):
        """Send an event. As with Discord, it is lost if the bot is not there."""
        self._sequence += 1
        if self._socket is not None:
            await _send(self._socket, {"op": DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def close(self):
        if self._socket is not None:
            await self._socket.close()

    async def _receive(self, socket, frame):
        if frame["op"] == HEARTBEAT:
            await _send(socket, {"op": HEARTBEAT_ACK})
        elif frame["op"] == RESUME:
            self._socket = socket
            await self.dispatch("RESUMED", {})
        elif frame["op"] == IDENTIFY:
            self._socket, self.intents = socket, frame["d"]["intents"]
            await self._greet()
            self.sessions += 1

    async def _greet(self):
        guilds = {self._discord.guild_id: []}
        for channel in self._discord.channels.values():
            guilds.setdefault(channel.guild_id, []).append(channel.id)
        ready = {
            "user": payloads.BOT_USER,
            "application": payloads.APPLICATION,
            "guilds": [{"id": str(each), "unavailable": True} for each in guilds],
            "session_id": "session",
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [0, 1],
        }
        await self.dispatch("READY", ready)
        for guild_id, channel_ids in guilds.items():
            await self.dispatch("GUILD_CREATE", payloads.guild(guild_id, channel_ids))


async def _send(socket, frame):
    with contextlib.suppress(ConnectionError):
        await socket.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)
