"""simcord's page, with a script of our own and a choice of channel."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import ClassVar

from aiohttp import web
from simcord import ChannelHandle, SetupError
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

_OUR_FILES = {"/table.js": "application/javascript", "/table.css": "text/css"}
_ADDED_TO_THE_HEAD = (
    '<link rel="stylesheet" href="/table.css"><script type="module" src="/table.js"></script>'
)


class PageServer(PreviewServer):
    """Opens each tab at the seat and in the channel that its address names."""

    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | {
        path: path[1:] for path in _OUR_FILES
    }

    def __init__(self, preview: Preview, channels: Sequence[ChannelHandle], port: int) -> None:
        super().__init__(preview, port)
        self._channels = {channel.name: channel for channel in channels}

    async def _index(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._index(request)
        options = "".join(f"<option>{escape(str(name))}</option>" for name in self._channels)
        picker = (
            f'<label class="viewer-control">Channel <select id="channel-picker">{options}</select></label>'
        )
        response.text = (
            (response.text or "")
            .replace("SimCord Preview</title>", "Hue &amp; Cry practice table</title>")
            .replace("</head>", f"{_ADDED_TO_THE_HEAD}</head>")
            .replace('<button id="refresh"', f'{picker}<button id="refresh"')
        )
        return response

    async def _static(self, request: web.Request) -> web.Response:
        if request.path not in _OUR_FILES:
            theirs: web.Response = await super()._static(request)
            return theirs
        if request.host not in self._allowed_hosts():
            raise web.HTTPForbidden
        text = (files(__package__) / "static" / request.path[1:]).read_text("utf-8")
        return web.Response(text=text, content_type=_OUR_FILES[request.path], headers=self._SECURITY_HEADERS)

    async def _pages(self, request: web.Request) -> web.Response:
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        seats = {seat.name: seat.id for seat in self.preview.viewers}
        try:
            page = self.preview._open_page(seats.get(request.query.get("seat")))
        except SetupError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        first = next(iter(self._channels.values()))
        page.channel_id = self._channels.get(request.query.get("channel", ""), first).id
        self.preview._publish(page, reason="initial")
        return web.json_response(self.preview._page_payload(page), headers=self._SECURITY_HEADERS)
