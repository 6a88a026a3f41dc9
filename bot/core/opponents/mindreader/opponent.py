"""The opponent itself: its memory, and a limit on what it can lose."""

import numpy as np

from bot.core.errors import N_
from bot.core.opponents.base import Opponent, Verdict
from bot.core.opponents.mindreader import ensemble, predictors
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.mind import Reasons, explain, group_shares
from bot.core.opponents.mindreader.predictors import PREDICTORS
from bot.core.opponents.mindreader.prior import UNITS, Prior, shipped_prior
from bot.core.opponents.mindreader.verdict import CALL_SIZE, calls, costliest_habit
from bot.core.rps import Mix, earnings, normalised

# The purse is a budget for losses. Each round adds the expected payoff and ALLOWANCE to it, and
# play becomes more random as it runs low. It stays between 0 and PURSE, so the expected loss over
# any n rounds, against any player, is at most PURSE + n * ALLOWANCE.
PURSE = 11.0
ALLOWANCE = 0.02
OPENING_PURSE = 5.0
"""The most that a new player can expect to win, not counting the allowance."""
_LOW_PURSE = 4.0

_STATE = np.dtype(
    [
        ("purse", "<f8"),
        ("history_size", "<u4"),
        ("memory", "<f4", (2, UNITS)),
        ("tallies", "<f4", (len(PREDICTORS), 3)),
        ("records", "<f4", (ensemble.JUDGES, ensemble.EXPERTS)),
        ("judge_records", "<f4", ensemble.JUDGES),
    ]
)


class MindReader(Opponent):
    name = "mindreader"
    title = N_("Mind reader")
    description = N_("The toughest: sees habits that you don't know you have")
    is_strongest = True
    # To keep a rebuild quick, it skips older rounds. They affect only the slowest judge.
    rebuilt_from = 2 * past.WINDOW

    def __init__(self, prior: Prior | None = None) -> None:
        self._prior = prior or shipped_prior()
        self._history = b""
        self._game_calls = b""
        self._state = np.zeros((), _STATE)
        self._state["purse"] = OPENING_PURSE
        self._state["judge_records"] = ensemble.OPENING_JUDGE_RECORDS
        self._state["memory"] = self._prior.first_memory
        self._cached_reading: ensemble.Reading | None = None

    def mix(self) -> Mix:
        confidence = self._confidence()
        reply = self._reading().reply(len(self._history)).tolist()
        return normalised([confidence * share + (1 - confidence) / 3 for share in reply])

    def _learn(self, own: int, player: int) -> None:
        state, reading = self._state, self._reading()
        self._game_calls = (
            calls(reading, self._confidence(), player)
            + self._game_calls[: CALL_SIZE * (past.WINDOW - 1)]
        )
        earned = -earnings(self.mix())[player]
        state["purse"] = min(PURSE, float(state["purse"]) + earned + ALLOWANCE)
        state["records"], state["judge_records"] = reading.records_after(
            state["records"], state["judge_records"], player
        )
        self._history = past.extended(self._history, own, player)
        state["history_size"] = len(self._history)
        state["memory"] = self._prior.step(state["memory"], self._history)
        state["tallies"] = predictors.tallies(self._history)
        self._cached_reading = None

    def begin_game(self) -> None:
        self._game_calls = b""

    def save(self) -> bytes:
        return self._state.tobytes() + self._history + self._game_calls

    def load(self, state: bytes) -> None:
        self._state = np.frombuffer(state, _STATE, 1).reshape(()).copy()
        history_end = _STATE.itemsize + int(self._state["history_size"])
        self._history, self._game_calls = state[_STATE.itemsize : history_end], state[history_end:]
        self._cached_reading = None

    def trust(self) -> tuple[tuple[str, float], ...]:
        """Each group of predictors and its share in the next throw, always in the same order."""
        shares = group_shares(self._reading(), self._confidence())
        return tuple((group.value, share) for group, share in shares.items())

    def mind(self) -> Reasons:
        return explain(self._reading(), self._confidence(), self._history)

    def verdict(self) -> Verdict:
        return costliest_habit(self._history, self._game_calls)

    def _confidence(self) -> float:
        """The share of the mix that follows the forecast; the rest is random."""
        return min(1.0, float(self._state["purse"]) / _LOW_PURSE)

    def _reading(self) -> ensemble.Reading:
        if self._cached_reading is None:
            state = self._state
            self._cached_reading = ensemble.read(
                self._prior,
                state["memory"],
                state["tallies"],
                state["records"],
                state["judge_records"],
                past.last_move(self._history),
            )
        return self._cached_reading
