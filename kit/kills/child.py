"""The bot as the kills run it: `rpsbot` itself, forked from a process that has run `preload`.

Only waits are cut. Its clock skips as the stand-in's does, it does not wait two seconds for more
servers, it looks for timed work more often, and its worker is forked, at the bot's own priority.
A league plays each pairing only twice, so that it can end within one short life.
"""

import multiprocessing
import os
import time
from datetime import UTC, datetime, timedelta
from functools import partial
from types import SimpleNamespace

import discord

from bot import cli
from bot.chat import outages
from bot.cli import running, warm_up
from bot.features.arena.rules import league
from bot.services import worker_process, worker_queue
from bot.services.context import Context, Deadlines
from bot.services.worker import Worker
from kit.standin import TOKEN
from kit.standin_launch import addresses, hurry_ready


def run(folder, address, port, skipped):
    """`skipped.value` is how many seconds the clock is ahead."""

    def now():
        return datetime.now(UTC) + timedelta(seconds=skipped.value)

    os.chdir(folder)
    os.dup2(os.open("bot.log", os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    os.environ.update(DISCORD_TOKEN=TOKEN, DATABASE_URL=address)
    for setting in addresses(port):
        setattr(*setting)
    discord.utils.utcnow = now
    # The skipped time has really passed, so it must not look like a step of the clock.
    outages.monotonic = lambda: time.monotonic() + skipped.value
    running.Context = partial(Context, now=now, deadlines=Deadlines(tick=0.5))
    hurry_ready()
    fork = multiprocessing.get_context("fork")
    worker_queue.multiprocessing = SimpleNamespace(get_context=lambda _: fork)
    worker_process._lower_priority = lambda: None
    # `preload` has warmed it up already.
    warm_up.start_worker = Worker
    league._MOST_GAMES = 2
    cli.main([])
