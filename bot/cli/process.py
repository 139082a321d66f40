"""What a long-running command needs: a log, and a clean stop."""

import asyncio
import contextlib
import logging
import signal
import sys
from collections.abc import Awaitable, Callable


class TokenHidingFormatter(logging.Formatter):
    """Blanks the token in a finished log entry, traceback included."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        entry = super().format(record)
        return entry.replace(self._token, "[token]") if self._token else entry


def start_logging(level: int, token: str = "") -> None:
    """Send the log, warnings and any crash to stderr, with the token blanked."""
    handler = logging.StreamHandler()
    handler.setFormatter(TokenHidingFormatter(token))
    # discord.py warns at each start about voice libraries, which this bot has no use for.
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    sys.excepthook = lambda *crash: logging.critical("Stopped by an unexpected error", exc_info=crash)


def run_until_stopped(
    work: Awaitable[None], new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> None:
    """Run `work`; Ctrl+C or SIGTERM cancels it, and a second signal does not cut its clean-up short."""

    async def supervise() -> None:
        task = asyncio.ensure_future(work)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        def on_signal(*_: object) -> None:
            if not task.done():
                task.get_loop().call_soon_threadsafe(stop)

        # Windows has no loop.add_signal_handler.
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, on_signal)
        with contextlib.suppress(asyncio.CancelledError):
            await task

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(supervise())
