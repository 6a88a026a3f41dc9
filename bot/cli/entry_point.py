"""Parses the command line, runs the subcommand, and turns its outcome into an exit status.

Slow imports are inside functions, because the worker process imports this module again.
"""

import argparse
import logging
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from bot.cli import logs, warm_up
from bot.core.errors import OutageError, SetupError

_log = logging.getLogger(__name__)

# EX_TEMPFAIL and EX_CONFIG, from BSD's sysexits.h. A service manager restarts after the first only.
_TEMPORARY_FAILURE, _CONFIG_ERROR = 75, 78
# SIGBREAK, which is Ctrl-Break, exists only on Windows.
_STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def main(arguments: Sequence[str] | None = None) -> None:
    from asyncio import CancelledError

    options = _parser().parse_args(arguments)
    # uvloop keeps clicks quick under load, but it supports neither Windows nor the demo's SimCord.
    if sys.platform == "win32" or options.command == "demo":
        from asyncio import run
    else:
        from uvloop import run
    try:
        run(_command(options))
    except (CancelledError, KeyboardInterrupt):
        if options.command not in (None, "demo"):
            sys.exit("Stopped before the end.")
        _log.info("Stopped")
    except SetupError as error:
        print(logs.journalled(str(error), logging.ERROR), file=sys.stderr)
        sys.exit(_TEMPORARY_FAILURE if isinstance(error, OutageError) else _CONFIG_ERROR)
    except Exception:
        _log.critical("Stopped by an unexpected error", exc_info=True)
        sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        prog="rpsbot",
        description="With no command, run the bot.",
        epilog="Settings come from the environment, or from .env in the current folder.",
    )
    parser.add_argument("--version", action="version", version=f"rpsbot {version('rpsbot')}")
    commands = parser.add_subparsers(dest="command", metavar="command")
    demo = commands.add_parser("demo", help="play in a browser, with no Discord account")
    demo.add_argument("--port", type=_port, help="the loopback port (default: any free one)")
    doctor = commands.add_parser("doctor", help="check the settings, the database and the token")
    doctor.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="also post test cards in this channel, and delete them (its id or its link)",
    )
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("path", nargs="?", help="a new file, or a folder (default: the database's)")
    copy = commands.add_parser("copy-db", help="copy everything into another, empty database")
    copy.add_argument("target", help="its address, such as postgresql://user@host/name")
    erase = commands.add_parser("erase-servers", help="erase servers that the bot has left")
    erase.add_argument("ids", nargs="*", type=int, help="which (default: all that it surely left)")
    erase.add_argument("--yes", action="store_true", help="do not ask first")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def _channel_id(text: str) -> int:
    shape = r"(?:<#|https://[\w.]+/channels/[0-9]+/)?([0-9]{17,19})(?:>|/[0-9]*)?"
    if not (found := re.fullmatch(shape, text.strip())):
        raise argparse.ArgumentTypeError("right-click the channel, Copy Link, and paste that here")
    return int(found[1])


async def _command(options: argparse.Namespace) -> None:
    from bot import settings

    _cancel_on_signals()
    config = settings.load()
    logs.start(config.log_level, config.token)
    if options.command != "doctor":
        for warning in config.warnings:
            _log.warning("%s", warning)
    if options.command is None:
        # A missing token is the commonest mistake, so it is reported before the slow imports.
        config.required_token()
    # The worker does its own slow imports meanwhile.
    worker = warm_up.start_worker() if options.command in (None, "demo") else None

    from bot.cli import erasing, running, upkeep

    match options.command:
        case "demo":
            await running.demo(config, options.port, worker)
        case "doctor":
            await upkeep.doctor(config, options.channel)
        case "backup":
            upkeep.backup(config, options.path)
        case "copy-db":
            await upkeep.copy_db(config, options.target)
        case "erase-servers":
            await erasing.erase_servers(config, options.ids, options.yes)
        case _:
            await running.run(config, worker)


def _cancel_on_signals() -> None:
    """Cancel the current task on a stop signal. A second signal also cancels its clean-up."""
    import asyncio

    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def cancel(_number: int, _frame: object) -> None:
        # The loop has closed if the process is already exiting.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(task.cancel)

    for stop in _STOP_SIGNALS:
        signal.signal(stop, cancel)
