"""What a group game says about itself. `games.py` has each game's own words."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, Generic, TypeVar

from bot.core.engine import Hand
from bot.core.groups.game import WHOLE_ROOM, Amount, GroupGame
from bot.i18n import N_, _, number, percent

_Game = TypeVar("_Game", bound=GroupGame, covariant=True)

_SETTINGS = {
    "seats": N_("Group size"),
    "fraction": N_("Part of the average"),
    "endowment": N_("Starting points"),
    "multiplier": N_("Multiplier"),
    "cost": N_("Cost"),
    "demand": N_("Demand"),
    "top_value": N_("Highest value"),
    "error": N_("Largest error"),
    "veto": N_("Right to refuse"),
}


class Chart(Enum):
    TREND = auto()
    """The first role's moves, round by round."""
    HISTOGRAM = auto()
    """How often the first role made each move."""
    SCATTER = auto()
    """The last role's moves, against what it saw."""


class GroupScreen(Generic[_Game]):
    """Class attributes are `N_` messages, and sequences have an entry for each role."""

    title: ClassVar[str]
    prompts: ClassVar[Sequence[str]]
    measures: ClassVar[Sequence[str]]
    """What the average move is called."""
    theory: ClassVar[str]
    """Why the benchmark is what it is, in a sentence."""
    lesson: ClassVar[str]
    charts: ClassVar[Sequence[Chart]] = (Chart.TREND,)
    """The first is shown during play, and all of them afterwards."""
    charted: ClassVar[str] = ""
    """The title of its histogram or scatter plot."""
    seen_axis: ClassVar[str] = ""
    role_names: ClassVar[Sequence[str]] = ()

    def __init__(self, game: _Game) -> None:
        self.game = game

    def rules(self) -> str:
        """Two sentences."""
        raise NotImplementedError

    def account(self, hand: Hand, seat: int) -> str:
        """How a finished hand's payoff came about, told to that seat."""
        raise NotImplementedError

    def known(self, seen: int) -> str:
        """Tells a seat the number that it sees."""
        raise NotImplementedError

    def labels(self, seat: int) -> Sequence[str]:
        """A button's label for each option, or nothing if the move is typed as a number."""
        return ()

    def marks(self) -> Sequence[float]:
        """Steps of reasoning, to mark on a histogram."""
        return ()

    def published(self) -> str | None:
        """What people did in a published experiment, with its source."""
        return None

    def move(self, seat: int, move: int) -> str:
        labels = self.labels(seat)
        return labels[self.game.choices(seat, None).index(move)] if labels else number(move)

    def is_yes_or_no(self, role: int) -> bool:
        return len(self.labels(role)) == 2

    def average(self, role: int, value: float) -> str:
        return percent(value) if self.is_yes_or_no(role) else points(value, 1)


def points(value: Amount | float, most_places: int = 2) -> str:
    """With no more decimal places than it needs."""
    rounded = round(float(value), most_places)
    return number(rounded, next(n for n in range(most_places + 1) if round(rounded, n) == rounded))


def setting(name: str, value: Amount) -> str:
    """One of a game's numbers with its name, such as 'Multiplier: 1.6'."""
    if name == "veto":
        shown = _("Yes") if value else _("No")
    elif name == "seats" and value == WHOLE_ROOM:
        shown = _("Everyone")
    else:
        shown = str(Fraction(value)) if name == "fraction" else points(value)
    return _("{setting}: {value}", setting=_(_SETTINGS[name]), value=shown)
