"""Drives the practice table in Chromium as a person would: pick a seat, type a command, press a button.

    async with practice_table() as url, open_page(url) as table:
        await table.command("chase start", quarry="Vex")
        await table.sit_as("Ann")
        await table.press("Run")
        await table.wait_for("Ann")

Set HUE_AND_CRY_SCREENSHOTS to a folder to keep what `screenshot` takes.
"""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import Locator, Page, async_playwright, expect

ROOT = Path(__file__).parents[3]
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
PATIENCE_MS = 60_000
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_CARD_HEIGHT = """id => {
    const card = document.querySelector(`#channel-message-list [data-message-id="${id}"]`);
    if (!card || !simcordPreview.ready) return 0;
    const parts = [...card.querySelectorAll(".embed-card, .component-row")];
    return parts.at(-1).getBoundingClientRect().bottom - parts[0].getBoundingClientRect().top;
}"""

needs_chromium = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on PATH"
)


class TablePage:
    """One browser tab at the table."""

    def __init__(self, page: Page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    async def sit_as(self, seat: str):
        await self.page.get_by_label("Viewing as").select_option(label=seat)
        await self._idle()

    async def go_to(self, channel: str):
        async with self.page.expect_navigation():
            await self.page.locator("#channel-picker").select_option(channel)
        await self._idle()

    async def reload(self):
        await self.page.reload()
        await self._idle()

    async def scroll_to(self, top: float):
        await self.page.locator("#channel-timeline").evaluate("(list, top) => list.scrollTo(0, top)", top)
        await self.page.evaluate("() => new Promise(requestAnimationFrame)")

    async def hidden_below(self) -> float:
        """The pixels by which the channel could still be scrolled down."""
        await self._idle()
        return await self.page.locator("#channel-timeline").evaluate(
            "list => list.scrollHeight - list.clientHeight - list.scrollTop"
        )

    async def command(self, name: str, /, **options: str | int | Path):
        """Type `/name`, fill in the options and send it."""
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        await self.page.locator(".command-entry").filter(has=self._text(f"/{name}")).click()
        for option, value in options.items():
            await self._fill_option(option, value)
        await self._act(self.page.locator("#send-message"))

    async def press(self, label: str):
        """Press the newest button with this label."""
        await self._act(self.button(label))

    async def choose(self, label: str):
        """Pick from the newest menu that has this option."""
        option = self.page.locator(".select-option").filter(has=self._text(label))
        menus = self.messages.locator(":has(> .select-trigger)").filter(has=option)
        await menus.last.locator(".select-trigger").click()
        await self._act(option.last)

    async def submit(self, answers: dict[str, str]):
        """Fill in the open form's text boxes, by their labels, and send it."""
        form = self.page.locator("#modal-root")
        for label, answer in answers.items():
            await form.get_by_role("textbox", name=label).fill(answer)
        await self._act(form.get_by_role("button", name="Submit"))

    def button(self, label: str) -> Locator:
        return self.messages.locator("button").filter(has=self._text(label)).last

    async def wait_for(self, text: str | re.Pattern[str]):
        await expect(self.messages).to_contain_text(text, timeout=PATIENCE_MS)

    async def text(self) -> str:
        """Everything in the channel that this seat can read."""
        return await self.messages.inner_text()

    async def card_height(self, message: int) -> float:
        """From the top of a message's embed to the foot of its buttons, once the page shows it."""
        return await (await self.page.wait_for_function(_CARD_HEIGHT, arg=str(message))).json_value()

    async def resize(self, size):
        await self.page.set_viewport_size(size)
        await self.page.wait_for_function(
            "() => simcordPreview.profile.width === simcordPreview.geometry.host.width"
        )
        await self._idle()

    async def screenshot(self, name: str):
        if folder := os.environ.get("HUE_AND_CRY_SCREENSHOTS"):
            await self.scroll_to(1e6)
            await self.page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")

    def _text(self, text: str) -> Locator:
        return self.page.get_by_text(text, exact=True)

    async def _fill_option(self, option: str, value: str | int | Path):
        field = self.page.locator(f'.command-row input[data-option="{option}"]')
        suggestions = self.page.locator(".command-suggestion")
        if not await field.count():
            await self.page.locator(".command-ghost").click()
            await suggestions.filter(has=self._text(option)).click()
        if isinstance(value, Path):
            await field.set_input_files(value)
            return
        if str(value).startswith("#"):  # A channel has to be picked from the list.
            await field.fill(value[1:])
            await suggestions.filter(has=self._text(value[1:])).click()
            return
        await field.fill(str(value))
        await self._idle()
        if await (offered := suggestions.filter(has=self._text(str(value)))).count():
            await offered.click()

    async def _act(self, control: Locator):
        """Click, and fail unless the bot took the click and answered it."""
        await self._idle()
        async with self.page.expect_response(_is_action) as answer:
            await control.click()
        receipt = await (await answer.value).json()
        assert (receipt["settlement"], receipt["diagnostics"]) == ("settled", []), receipt
        await self._idle()

    async def _idle(self):
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready && simcordPreview.awaitingRevision === null"
            " && simcordPreview.commandPicker.autocomplete.state !== 'loading'"
        )


def _is_action(response) -> bool:
    asides = (b'"autocomplete_command"', b'"browse_candidates"', b'"configure_presentation"')
    body = response.request.post_data_buffer or b""
    return response.url.endswith("/api/action") and not any(aside in body for aside in asides)


@asynccontextmanager
async def open_page(url: str, size=DESKTOP):
    """Open the table at `url`, seated as the GM."""
    assert CHROMIUM, "Chromium is not on PATH"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(viewport=size)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        table = TablePage(page)
        await table._idle()
        yield table
        await browser.close()


@asynccontextmanager
async def practice_table():
    """Start `hue-and-cry practice`, give its address, and check at the end that it logged no trouble."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "practice", "--no-browser"),
        cwd=ROOT,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        address = re.search(r"http://127\.0\.0\.1\S+", (await process.stdout.readline()).decode())
        assert address, (await process.stderr.read()).decode()
        yield address[0]
    finally:
        if process.returncode is None:
            process.terminate()
        _, log = await process.communicate()
    assert not log, log.decode()
