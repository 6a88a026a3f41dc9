"""One person and the demo's bots, in Chromium at phone width."""

import pytest

from tests.test_demo import demo, type_command


@pytest.mark.browser
async def test_one_person_can_run_a_class(tmp_path):
    from kit.browser import phone

    with demo(tmp_path) as address:
        async with phone(address) as page:

            async def press(label, once_shown):
                await page.get_by_text(once_shown).first.wait_for()
                await page.get_by_role("button", name=label, exact=True).click()

            await type_command(page, "/live class")
            await press("Join", "11 have joined")
            await press("Start", "12 have joined")
            for number in (1, 2):
                await page.get_by_role("heading", name=f"Round {number} of 10").wait_for()
                await press("Rock", "11 of 12")
                await page.get_by_text(f"Round {number}, with a classmate", exact=True).wait_for()
