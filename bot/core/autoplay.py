"""A scripted player, or an opponent, against blank opponents: repeatable from its seed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from statistics import fmean

from bot.core.engine import Round, Tally, draw, play_round, seal
from bot.core.errors import N_, UserError
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.opponents.catalog import OPPONENTS, complete_settings, create, takes
from bot.core.rules import MOVES, UNIFORM, Mix, earnings, even_mix, exploitability
from bot.core.scripts import SCRIPTS

MOST_ROUNDS = 1000
# An edge smaller than this is not worth a story: luck swamps it over a hundred rounds.
_CLEAR_EDGE = 0.05
_NEVER_REACT = ("rock", "biased")


@dataclass(frozen=True)
class Seat:
    """Someone in a run."""

    name: str
    letter: str

    @property
    def title(self) -> str:
        return (SCRIPTS.get(self.name) or OPPONENTS[self.name]).title

    @property
    def label(self) -> str:
        return f"{self.name} {self.letter}".strip()


@dataclass(frozen=True)
class Plan:
    player: str
    opponent: str
    then: str | None = None
    """A second opponent, who takes over half way."""
    rounds: int = 100
    seed: int = 0
    settings: Mapping[str, float] = field(default_factory=dict)
    """Each goes to whichever of the opponents takes it."""

    @property
    def opponents(self) -> tuple[str, ...]:
        return (self.opponent, self.then) if self.then else (self.opponent,)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The player, then the opponents. Namesakes are lettered in that order."""
        names = (self.player, *self.opponents)
        return tuple(
            Seat(name, "ABC"[names[:at].count(name)] if names.count(name) > 1 else "")
            for at, name in enumerate(names)
        )


@dataclass(frozen=True)
class Leg:
    """The rounds against one opponent."""

    player: Seat
    rival: Seat
    settings: Mapping[str, float]
    rounds: tuple[Round, ...]
    edge: float
    """The player's expected payoff a round, from both sides' odds: the score without the luck."""

    @property
    def opponent(self) -> str:
        return self.rival.name

    @property
    def tally(self) -> Tally:
        return Tally.of([played.result for played in self.rounds])

    @property
    def mix(self) -> Mix:
        return even_mix([played.move for played in self.rounds])


class Reason(Enum):
    """Why a leg went as it did."""

    ALL_LUCK = auto()
    SAW_THE_ODDS = auto()
    TOO_SHORT = auto()
    EXPLORES_TOO_MUCH = auto()
    STILL_UNSURE = auto()
    NO_HOLD = auto()
    EVEN_COUNTS = auto()
    PLAYER_AHEAD = auto()
    RIVAL_AHEAD = auto()
    LOPSIDED = auto()
    PATTERN = auto()


def run(plan: Plan) -> tuple[Leg, ...]:
    """Raises `UserError` for a name, a length or a setting that does not fit."""
    _check(plan)
    random = Random(plan.seed)
    learner = None if plan.player in SCRIPTS else create(plan.player)
    rounds: list[Round] = []
    legs = []
    for number, name in enumerate(plan.opponents, 1):
        fitting = {key: value for key, value in plan.settings.items() if takes(name, key)}
        opponent, first, edges = create(name, **fitting), len(rounds), []
        while len(rounds) < plan.rounds * number // len(plan.opponents):
            sealed = seal(opponent, random)
            mix = learner.mix() if learner else SCRIPTS[plan.player].mix(rounds, sealed.mix)
            rounds.append(play_round(opponent, sealed, draw(mix, random)))
            edges.append(_expected_payoff(mix, sealed.mix))
            if learner:
                learner.observe(rounds[-1].move, sealed.throw)
        seats, settings = (plan.seats[0], plan.seats[number]), complete_settings(name, fitting)
        legs.append(Leg(*seats, settings, (*rounds[first:],), fmean(edges)))
    return tuple(legs)


def why(leg: Leg) -> Reason:
    player, rival = leg.player.name, OPPONENTS[leg.opponent]
    exploration = leg.settings.get("exploration", 0)
    if not rival.learns or player in ("nash", "random") or exploration == 1:
        return Reason.ALL_LUCK
    if player == "table-reader":
        return Reason.SAW_THE_ODDS
    if len(leg.rounds) < FEWEST_FOR_A_MIX:
        return Reason.TOO_SHORT
    if player in _NEVER_REACT and leg.edge > -_CLEAR_EDGE:
        most = (1 - exploration) * exploitability(SCRIPTS[player].mix((), UNIFORM))
        return Reason.EXPLORES_TOO_MUCH if most < 2 * _CLEAR_EDGE else Reason.STILL_UNSURE
    if abs(leg.edge) < _CLEAR_EDGE:
        even = exploitability(leg.mix) < _CLEAR_EDGE
        return Reason.EVEN_COUNTS if rival.counts_only and even else Reason.NO_HOLD
    if leg.edge > 0:
        return Reason.PLAYER_AHEAD
    if player in _NEVER_REACT or exploitability(leg.mix) >= -leg.edge:
        return Reason.LOPSIDED
    return Reason.RIVAL_AHEAD if rival.counts_only else Reason.PATTERN


def _expected_payoff(mix: Mix, against: Mix) -> float:
    return sum(mix[move] * earnings(against)[move] for move in MOVES)


def _check(plan: Plan) -> None:
    if not 2 <= plan.rounds <= MOST_ROUNDS:
        raise UserError(N_("`rounds` must be from 2 to {most:,}."), most=MOST_ROUNDS)
    if plan.player not in SCRIPTS:
        complete_settings(plan.player, {})
    for name in plan.opponents:
        complete_settings(name, {})
    for key, value in plan.settings.items():
        if not any(takes(name, key) for name in plan.opponents):
            complete_settings(plan.opponent, {key: value})
