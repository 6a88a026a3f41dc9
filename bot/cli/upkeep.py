"""`rpsbot doctor`, `rpsbot backup` and `rpsbot copy-db`."""

import io
import os
import sys
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL
from tqdm import tqdm

from bot.app import SCHEMA
from bot.chat.sign_in import check_token, signed_in
from bot.chat.trial_posts import try_channel
from bot.core.errors import SetupError
from bot.db.address import describe, is_sqlite, parse_address, sqlite_file
from bot.db.copying import copy_database, count_rows
from bot.db.failures import explained
from bot.db.files import back_up
from bot.db.migrate import check_database, open_database
from bot.settings import Settings


async def doctor(config: Settings, channel_id: int | None = None) -> None:
    """Report on everything, leaving no change. Settings that cannot be read never get this far."""
    file = Path.cwd() / ".env"
    source = f"and {file}" if file.is_file() else f"alone, as there is no {file}"
    say(f"ok    Settings: From the environment {source}.")
    for warning in config.warnings:
        say(f"warn  Settings: {warning}")
    failed = []
    try:
        say(f"ok    Database: {await check_database(parse_address(config.database_url))}")
    except SetupError as error:
        say(f"FAIL  Database: {error}")
        failed.append("the database")
    try:
        name, policy_in_portal = await check_token(config.required_token())
        say(f"ok    Token: Signs in as {name}")
        _check_links(config.privacy_policy_url or policy_in_portal, config.report_url)
        if channel_id and not await _check_channel(config.required_token(), channel_id):
            failed.append("what failed in the channel")
    except SetupError as error:
        say(f"FAIL  Token: {error}")
        failed.append("the token")
    if failed:
        raise SetupError(f"Mend {' and '.join(failed)}, then run `rpsbot doctor` again.")


async def _check_channel(token: str, channel_id: int) -> bool:
    faults = []

    def report(assumption: str, fault: str | None) -> None:
        if fault:
            faults.append(fault)
            say(f"FAIL  {assumption}: {fault.replace(token, '[secret]')}")
        else:
            say(f"ok    {assumption}")

    async with signed_in(token) as client:
        await try_channel(client, channel_id, report)
    return not faults


def _check_links(policy: str | None, reports: str | None) -> None:
    if policy:
        say(f"ok    Privacy policy: {policy}")
    else:
        say(
            "warn  Privacy policy: Discord's Developer Terms require one. Give its address on the "
            "General Information page of the developer portal, or in PRIVACY_POLICY_URL."
        )
    if reports:
        say(f"ok    Reports: {reports}")
    else:
        say(
            "warn  Reports: Discord requires a way for people to report problems. Set REPORT_URL "
            "to a support server's invite, an issue tracker or a form."
        )


def backup(config: Settings, path: str | None) -> None:
    url = existing_database(config)
    if not is_sqlite(url):
        raise SetupError(
            "PostgreSQL has its own tool, which is also safe while the bot runs: "
            'use `pg_dump --format=custom --file=rpsbot.dump "ADDRESS"`.'
        )
    file = sqlite_file(url)
    target = Path(path or file.parent).expanduser().absolute()
    if (path or "").endswith(("/", os.sep)) or target.is_dir() or not target.suffix:
        target /= f"{file.stem}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    if target.exists():
        raise SetupError(f"{target} already exists: name a new file, or a folder.")
    with explained(url, "back up"):
        back_up(file, target)
    say(f"Backed up to {target}")


async def copy_db(config: Settings, address: str) -> None:
    target = parse_address(address, "the target")
    if existing_database(config) == target:
        raise SetupError("That is the database in DATABASE_URL: name another to copy it into.")
    source = await open_database(config.database_url)
    try:
        rows = await count_rows(source, SCHEMA.sorted_tables)
        shape = "Copying and checking {percentage:3.0f}% |{bar}| {remaining} left"
        with tqdm(total=2 * rows, bar_format=shape, leave=False) as bar:
            await copy_database(source, target, SCHEMA.sorted_tables, bar.update)
    finally:
        await source.close()
    say(f"Copied {counted(rows, 'row')} to {describe(target)}, and every one matches.")
    say("Set DATABASE_URL to the new address, then start the bot.")


def existing_database(config: Settings) -> URL:
    url = parse_address(config.database_url)
    with explained(url):
        if is_sqlite(url) and not sqlite_file(url).exists():
            raise SetupError(
                f"There is no database at {describe(url)}: run this as the bot's user and in its "
                "folder, or set DATABASE_URL."
            )
    return url


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def say(text: str) -> None:
    # On Windows, redirected output uses a code page that lacks many letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print(text, flush=True)
