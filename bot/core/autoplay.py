"""Autoplay: one player against one or two new opponents. The same seed gives the same run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from random import Random
from statistics import fmean

from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame
from bot.core.games.presets import PRESETS
from bot.core.games.view import View, indices_of_max
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.opponents.base import Opponent, Player
from bot.core.opponents.catalog import (
    EVERYONE,
    SIDE_NAMES,
    TABLE_OPPONENTS,
    complete_settings,
    create_for,
    opponents_for,
    quick_settings,
    takes,
)
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.scripted import Scripted, Strategy
from bot.core.rounds import Round, Tally, draw, play_round, seal
from bot.core.rps import Mix, counter, earnings, exploitability
from bot.core.scripts import MIX, SCRIPTS, TABLE_READER, TableReader

DEFAULT_GAME = "rock-paper-scissors"
MOST_ROUNDS = 10_000
MOST_OPTIONS = 5
# The Mind reader takes ten times as long a round, and other people's jobs wait meanwhile.
_MOST_MIND_READING = 2500
# An advantage below this, in points a round, is hidden by luck over a hundred rounds.
_CLEAR_EDGE = 0.05
_NEVER_REACT = ("rock", "biased", MIX)
_EXAMPLES = {2: "70/30", 3: "40/40/20", 4: "40/30/20/10", 5: "30/30/20/10/10"}


@dataclass(frozen=True)
class Seat:
    """A player in a run. The letter tells apart players with the same name."""

    name: str
    letter: str

    @property
    def title(self) -> str:
        return (SCRIPTS.get(self.name) or EVERYONE[self.name]).title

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
    """Each setting applies to every opponent that has a setting of that name."""
    game: str = DEFAULT_GAME
    """A preset's key, or "" for a typed table. The player takes the row side."""
    mix: tuple[float, ...] = ()
    """The percentages to play, if the player is `mix`."""
    table: MatrixGame | None = None

    @property
    def matrix(self) -> MatrixGame:
        return self.table or PRESETS[self.game]

    @property
    def is_two_learners(self) -> bool:
        """Whether this is rock-paper-scissors between two players that each chase low regret."""
        players = (EVERYONE.get(name) for name in (self.player, self.opponent))
        learners = all(each and each.minimises_regret for each in players)
        learners &= self.settings.get("exploration") != 1
        return learners and self.game == DEFAULT_GAME and not self.then

    @property
    def opponents(self) -> tuple[str, ...]:
        return (self.opponent, self.then) if self.then else (self.opponent,)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The player, then the opponents. Repeated names get the letters A, B and C."""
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
    own_mixes: tuple[Mix, ...]
    """The player's odds in each round."""
    game: MatrixGame

    @cached_property
    def edge(self) -> float:
        """The player's expected payoff per round, computed from both sides' odds."""
        odds = (played.mix for played in self.rounds)
        return fmean(map(View(self.game, ROW).expected, self.own_mixes, odds))

    @property
    def opponent(self) -> str:
        return self.rival.name

    @property
    def tally(self) -> Tally:
        return Tally.of([played.result for played in self.rounds])

    @property
    def mix(self) -> Mix:
        return self.shares(ROW)

    def moves(self, side: int) -> list[int]:
        return [played.opponent_move if side else played.player_move for played in self.rounds]

    def odds(self, side: int) -> list[Mix]:
        return [played.mix for played in self.rounds] if side else list(self.own_mixes)

    def shares(self, side: int) -> Mix:
        return View(self.game, side).even_mix(self.moves(side))

    def payoffs(self, side: int) -> list[float]:
        table = View(self.game, side).payoffs
        pairs = zip(self.moves(side), self.moves(1 - side), strict=True)
        return [table[own][other] for own, other in pairs]


class Reason(Enum):
    """Why a leg of rock-paper-scissors went as it did."""

    ALL_LUCK = auto()
    SAW_THE_ODDS = auto()
    TOO_SHORT = auto()
    EXPLORES_TOO_MUCH = auto()
    STILL_UNSURE = auto()
    NOT_THE_BEST_REPLY = auto()
    NO_HOLD = auto()
    EVEN_COUNTS = auto()
    PLAYER_AHEAD = auto()
    RIVAL_AHEAD = auto()
    LOPSIDED = auto()
    PATTERN = auto()


def run(plan: Plan) -> tuple[Leg, ...]:
    """Play the plan. Raises `UserError` for an invalid name, length or setting."""
    _check(plan)
    game, random = plan.matrix, Random(plan.seed)
    player = _player(plan)
    rounds: list[Round] = []
    legs = []
    for number, name in enumerate(plan.opponents, 1):
        fitting = {key: value for key, value in plan.settings.items() if takes(name, key)}
        opponent, settings = _blank(plan, name, COLUMN, fitting)
        if isinstance(player, TableReader):
            player.opponent = opponent
        first, mixes = len(rounds), []
        while len(rounds) < plan.rounds * number // len(plan.opponents):
            sealed = seal(opponent, random)
            mixes.append(player.mix())
            rounds.append(play_round(opponent, sealed, draw(mixes[-1], random)))
            player.observe(rounds[-1].player_move, sealed.opponent_move)
        seats = plan.seats[0], plan.seats[number]
        legs.append(Leg(*seats, settings, (*rounds[first:],), (*mixes,), game))
    return tuple(legs)


def why(leg: Leg) -> Reason:
    """Choose the explanation for a leg. The first reason that applies wins."""
    player, rival = leg.player.name, EVERYONE[leg.opponent]
    exploration = leg.settings.get("exploration", 0)
    fixed = leg.own_mixes[0] if player in _NEVER_REACT else ()
    if not rival.learns or player in ("nash", "random") or exploration == 1 or len({*fixed}) == 1:
        return Reason.ALL_LUCK
    if player == TABLE_READER:
        return Reason.SAW_THE_ODDS
    if len(leg.rounds) < FEWEST_FOR_A_MIX:
        return Reason.TOO_SHORT
    if fixed and leg.edge > -_CLEAR_EDGE and exploitability(fixed) >= 2 * _CLEAR_EDGE:
        beating = [earnings(fixed)[counter(move)] for move in indices_of_max(fixed)]
        if leg.opponent == "frequency" and min(beating) < _CLEAR_EDGE:
            return Reason.NOT_THE_BEST_REPLY
        most = (1 - exploration) * exploitability(fixed)
        return Reason.EXPLORES_TOO_MUCH if most < 2 * _CLEAR_EDGE else Reason.STILL_UNSURE
    if abs(leg.edge) < _CLEAR_EDGE:
        even = exploitability(leg.mix) < _CLEAR_EDGE
        return Reason.EVEN_COUNTS if rival.counts_only and even else Reason.NO_HOLD
    if leg.edge > 0:
        return Reason.PLAYER_AHEAD
    if fixed or exploitability(leg.mix) >= -leg.edge:
        return Reason.LOPSIDED
    return Reason.RIVAL_AHEAD if rival.counts_only else Reason.PATTERN


def _player(plan: Plan) -> Player:
    name, view = plan.player, View(plan.matrix, ROW)
    if name == TABLE_READER:
        return TableReader(view)
    if name == MIX:
        return Scripted(view, Strategy.fixed(tuple(share / sum(plan.mix) for share in plan.mix)))
    # `win-stay` names a script in rock-paper-scissors, and a partner in a dilemma.
    script = None if name in opponents_for(view.game) else SCRIPTS.get(name)
    if script is None or script.strategy is None:
        return _blank(plan, name, ROW, {})[0]
    if not script.plays(view):
        sentence = N_("`{name}` does not play that game. Try `cycler`, `mix` or a learner.")
        raise UserError(sentence, name=name)
    return Scripted(view, script.strategy(view))


def _blank(
    plan: Plan, name: str, side: int, given: Mapping[str, float]
) -> tuple[Opponent, dict[str, float]]:
    """Create an opponent, and return it with its settings. Defaults are as in `/play`."""
    game, settings = plan.matrix, complete_settings(name, given, EVERYONE)
    if plan.game != DEFAULT_GAME and name in TABLE_OPPONENTS:
        settings = quick_settings(game, name, SIDE_NAMES[side]) | dict(given)
    return create_for(game, name, SIDE_NAMES[side], **settings), settings


def _check(plan: Plan) -> None:
    if not 2 <= plan.rounds <= MOST_ROUNDS:
        raise UserError(N_("`rounds` must be from 2 to {most:,}."), most=MOST_ROUNDS)
    if plan.rounds > _MOST_MIND_READING and MindReader.name in (plan.player, *plan.opponents):
        sentence = N_("The Mind reader thinks slowly. Give it at most {most} `rounds`.")
        raise UserError(sentence, most=_MOST_MIND_READING)
    if not plan.table and plan.game not in PRESETS:
        raise UserError(N_("Choose `game` from the list."))
    if plan.mix and plan.player != MIX:
        raise UserError(N_("`mix` is for the player of that name. Choose `player: mix`."))
    options = plan.matrix.shape[ROW]
    if plan.player == MIX and len(plan.mix) != options:
        raise UserError(
            N_(
                "Give `mix` a share for each of this game's {options} options, such as `{example}`."
            ),
            options=options,
            example=_EXAMPLES[options],
        )
    for name in plan.opponents:
        complete_settings(name, {}, EVERYONE)
    for key, value in plan.settings.items():
        if not any(takes(name, key) for name in plan.opponents):
            complete_settings(plan.opponent, {key: value}, EVERYONE)
