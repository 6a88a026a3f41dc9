"""A scripted player, or an opponent, against blank opponents: repeatable from its seed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from bot.core.engine import Round, Tally, draw, play_round, seal
from bot.core.errors import UserError
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.opponents.catalog import OPPONENTS, complete_settings, create, takes
from bot.core.rules import (
    MOVE_NAMES,
    MOVES,
    UNIFORM,
    Mix,
    best_moves,
    earnings,
    even_mix,
    exploitability,
)
from bot.core.scripts import SCRIPTS
from bot.core.wording import chance, signed

MOST_ROUNDS = 1000
# An edge smaller than this is not worth a story: luck swamps it over a hundred rounds.
_CLEAR_EDGE = 0.05
_COUNTS_MOVES_ONLY = ("mwu", "frequency")
_NEVER_REACT = ("rock", "biased")


@dataclass(frozen=True)
class Seat:
    """Someone in a run."""

    name: str
    letter: str

    @property
    def title(self) -> str:
        kind = SCRIPTS[self.name] if self.name in SCRIPTS else OPPONENTS[self.name]
        return f"{kind.title} {self.letter}".strip()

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


def why(leg: Leg) -> str:
    """A sentence on why a leg went as it did."""
    player, name, rival = leg.player.name, leg.player.title, leg.rival.title
    exploration = leg.settings.get("exploration", 0)
    edge = f"{abs(leg.edge):.2f} a round"
    mix = even_mix([played.move for played in leg.rounds])
    if leg.opponent == "nash" or player in ("nash", "random") or exploration == 1:
        return "One side threw a third each at random, so the score is all luck."
    if player == "table-reader":
        return f"{name} saw the odds before each throw, and their tilt was worth {edge} to it."
    if len(leg.rounds) < FEWEST_FOR_A_MIX:
        return (
            f"It takes {FEWEST_FOR_A_MIX} rounds to say why, and this was only {len(leg.rounds)}."
        )
    if player in _NEVER_REACT and leg.edge > -_CLEAR_EDGE:
        most = (1 - exploration) * exploitability(SCRIPTS[player].mix((), UNIFORM))
        if most < 2 * _CLEAR_EDGE:
            return (
                f"{name}'s mix is lopsided, but {rival} explores {chance(exploration)} of the "
                "time, so it can gain little however long it plays."
            )
        return f"{name}'s mix is lopsided, but {rival} had too few rounds to be sure which way."
    if abs(leg.edge) < _CLEAR_EDGE:
        cause = "Neither got much of a hold on the other"
        if leg.opponent in _COUNTS_MOVES_ONLY and exploitability(mix) < _CLEAR_EDGE:
            cause = f"{rival} counts moves but not their order, and the counts were nearly even"
        return f"{cause}: the odds gave {name} {signed(leg.edge, 2)} a round, and the rest is luck."
    if leg.edge > 0:
        return f"{rival} kept reacting to old rounds; {name} stayed a step ahead, worth {edge}."
    if player in _NEVER_REACT or exploitability(mix) >= -leg.edge:
        favourite = best_moves(mix)[0]
        return (
            f"{name} threw {MOVE_NAMES[favourite]} {mix[favourite]:.0%} of the time, and {rival} "
            f"turned that lopsided mix into {edge}."
        )
    if leg.opponent in _COUNTS_MOVES_ONLY:
        return f"{name} kept reacting to old rounds; {rival} stayed a step ahead, worth {edge}."
    return f"{name}'s throws follow from earlier rounds, and {rival} learnt how, worth {edge}."


def _expected_payoff(mix: Mix, against: Mix) -> float:
    return sum(mix[move] * earnings(against)[move] for move in MOVES)


def _check(plan: Plan) -> None:
    if not 2 <= plan.rounds <= MOST_ROUNDS:
        raise UserError(f"`rounds` must be from 2 to {MOST_ROUNDS:,}.")
    if plan.player not in SCRIPTS:
        complete_settings(plan.player, {})
    for name in plan.opponents:
        complete_settings(name, {})
    for key, value in plan.settings.items():
        if not any(takes(name, key) for name in plan.opponents):
            complete_settings(plan.opponent, {key: value})
