"""A picture that has been described but not yet drawn."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    alt_text: str
    draw: Callable[[], bytes]
    """A `partial` of a chart function, so that it can be pickled and sent to the worker."""
