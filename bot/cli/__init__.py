"""The `rpsbot` command.

Imports wait until they are needed, because the worker process imports this module again.
"""

import argparse
import gc
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from bot.cli import logs
from bot.core.errors import OutageError, SetupError

_log = logging.getLogger(__name__)

# EX_TEMPFAIL and EX_CONFIG, from BSD's sysexits.h. A service manager restarts after the first only.
_TRY_LATER, _NEEDS_MENDING = 75, 78
# Windows alone has SIGBREAK, which is Ctrl-Break.
_STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def main(arguments: Sequence[str] | None = None) -> None:
    from asyncio import CancelledError

    options = _parser().parse_args(arguments)
    # uvloop makes a flood far less felt. It runs neither on Windows nor under the demo's SimCord.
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
        sys.exit(_TRY_LATER if isinstance(error, OutageError) else _NEEDS_MENDING)
    except Exception:
        _log.critical("Stopped by an unexpected error", exc_info=True)
        sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rpsbot",
        description="With no command, run the bot.",
        epilog="Settings come from the environment, or from .env in the current folder.",
    )
    commands = parser.add_subparsers(dest="command", metavar="command")
    demo = commands.add_parser("demo", help="play in a browser, with no Discord account")
    demo.add_argument("--port", type=_port, help="the loopback port (default: any free one)")
    commands.add_parser("doctor", help="check the settings, the database and the token")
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


async def _command(options: argparse.Namespace) -> None:
    from bot import settings

    _cancel_on_signals()
    config = settings.load()
    logs.start(config.log_level, config.token)
    if options.command != "doctor":
        for warning in config.warnings:
            _log.warning("%s", warning)
    if options.command is None:
        # Before the slow imports, so that the commonest mistake is reported at once.
        config.required_token()

    # What these load lasts, so collecting among it would only slow the start and the exit.
    gc.disable()
    from bot.cli import erasing, running, upkeep

    gc.freeze()
    # Clicks leave few cycles, so frequent collections would only walk those that are under way.
    gc.set_threshold(20_000, 1, 1)
    gc.enable()

    match options.command:
        case "demo":
            await running.demo(config, options.port)
        case "doctor":
            await upkeep.doctor(config)
        case "backup":
            upkeep.backup(config, options.path)
        case "copy-db":
            await upkeep.copy_db(config, options.target)
        case "erase-servers":
            await erasing.erase_servers(config, options.ids, options.yes)
        case _:
            await running.run(config)


def _cancel_on_signals() -> None:
    """The first signal lets the current task tidy up, and a second cuts that short."""
    import asyncio

    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def cancel(_number: int, _frame: object) -> None:
        # The loop has closed if the process is already on its way out.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(task.cancel)

    for stop in _STOP_SIGNALS:
        signal.signal(stop, cancel)
