"""Starts the worker early, so that the first lesson or `/solve` does not wait for its imports.

Imports are inside functions, because the bot's process and the worker each need only their own.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.services.worker import Worker

_MODULES = ("bot.features.solve.service", "bot.features.lessons.course.pages")


def start_worker() -> "Worker":
    """Each step is a job of its own, so that a user's job waits for at most one."""
    from bot.services.worker import Worker

    worker = Worker()
    for module in _MODULES:
        worker.warm_up(_load, module)
    worker.warm_up(_load_matplotlib)
    return worker


def _load(module: str) -> None:
    import_module(module)


def _load_matplotlib() -> None:
    """Drawing a title loads its fonts too."""
    from bot.charts.figure import new_figure, to_png

    to_png(new_figure(title="rpsbot"))
