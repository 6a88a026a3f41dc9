"""Chromium at phone width, for the browser test and for screenshots."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@asynccontextmanager
async def phone(url, height=844):
    """A page on `url`, in the Chromium that `CHROMIUM` names, or else the one on the PATH."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_QUIET)
        page = await browser.new_page(
            viewport={"width": 400, "height": height}, device_scale_factor=2
        )
        await page.goto(url)
        yield page
        await browser.close()


async def photograph(page, world, person, card, path=None):
    """A PNG of one card as `person` sees it, on a page from `phone` that is tall enough."""
    async with world.env.preview(world.channel, viewers=[person.actor]) as preview:
        await preview.show(card.message)
        await page.goto("about:blank")
        await page.goto(preview.url)
        await page.wait_for_selector("#preview-app[aria-busy=false]")
        await page.wait_for_function("[...document.images].every(image => image.complete)")
        return await page.locator("#focused-content").screenshot(path=path)
