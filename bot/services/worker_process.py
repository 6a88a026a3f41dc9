"""What runs inside the worker process."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from bot.i18n import set_locale

# What `_slowness` measures on the machine where the CPU limit was chosen.
_USUAL_SECONDS = 0.014


def serve(pipe: Connection) -> None:
    """Answer each job and its arguments with a result and an error, one of them None."""
    # Ctrl-C and systemd signal both processes. The parent finishes its work, then ends this one.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    _give_way_to_clicks()
    # numpy's threads, one to a core, spin while idle, which would count against a job's CPU time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with_parent, daemon=True).start()
    slowness = _slowness()
    with suppress(EOFError, OSError):
        modules = 0
        while True:
            _answer(pipe, slowness)
            # Finished figures are cycles of references, which would pile up by tens of megabytes.
            gc.collect()
            # Setting aside each library that a job has loaded keeps those collections quick.
            if len(sys.modules) > modules:
                modules = len(sys.modules)
                gc.freeze()


def _answer(pipe: Connection, slowness: float) -> None:
    job, args, cpu_seconds, language = pipe.recv()
    set_locale(language)
    _limit_cpu(cpu_seconds * slowness)
    try:
        pipe.send((job(*args), None))
    except Exception as error:
        # A traceback does not survive pickling, but a note does.
        error.add_note("".join(["In the worker:\n", *traceback.format_tb(error.__traceback__)]))
        pipe.send((None, error))
    _limit_cpu(0)


def _give_way_to_clicks() -> None:
    # Any lower priority starves the worker on a machine that has other work.
    if sys.platform != "win32":
        os.nice(10)


def _limit_cpu(seconds: float) -> None:
    """Have the system end this process after that much more CPU time, even inside C code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _slowness() -> float:
    """How many times longer than usual this machine takes, and at least 1."""
    began = time.thread_time()
    sum(number * number for number in range(200_000))
    return max(1, (time.thread_time() - began) / _USUAL_SECONDS)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
