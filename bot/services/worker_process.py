"""What runs inside the worker process."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from bot.i18n import set_locale


def serve(pipe: Connection) -> None:
    """Run each job that arrives, and send back `(result, None)` or `(None, error)`."""
    # Ctrl-C and systemd signal both processes. The parent finishes its work, then ends this one.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    _lower_priority()
    # numpy's idle threads busy-wait, which would count against a job's CPU time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            _answer(pipe)


def _answer(pipe: Connection) -> None:
    job, args, cpu_seconds, language = pipe.recv()
    set_locale(language)
    _limit_cpu(cpu_seconds)
    try:
        pipe.send((job(*args), None))
    except Exception as error:
        # A traceback does not survive pickling, but a note does.
        error.add_note("".join(["In the worker:\n", *traceback.format_tb(error.__traceback__)]))
        pipe.send((None, error))
    _limit_cpu(0)


def _lower_priority() -> None:
    # Clicks come first, but an even lower priority would starve the worker on a busy machine.
    if sys.platform != "win32":
        os.nice(10)


def _limit_cpu(seconds: float) -> None:
    """Have the system end this process after that much more CPU time, even inside C code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
