"""Multiplicative weights (Freund and Schapire, 1997) at two levels.

An expert is a predictor, or a copy whose vote is rotated by one or two moves (a second guess).
Each of four judges weights the experts by their past scores (their records) and sums their votes.
The first judge starts from a prior trained on people. The other three start with equal weights and
forget at different rates. The judges are then weighted by their own records.
"""

from dataclasses import dataclass

import numpy as np

from bot.core.opponents.mindreader import predictors
from bot.core.opponents.mindreader.predictors import PREDICTORS, ROTATIONS, Floats
from bot.core.opponents.mindreader.prior import RECORD_FADE, Prior

EXPERTS = 3 * len(PREDICTORS)
JUDGES = 4
OPENING_JUDGE_RECORDS = (5, 0, 0, 0)
"""The judge that was trained on people starts with the most weight."""

_FADES = np.array([[RECORD_FADE], [0.85], [0.97], [0.9995]], np.float32)
_LEARNING_RATES = np.array([[0], [2.0], [0.8], [0.3]], np.float32)  # The prior sets the first.
# An expert is credited mainly for what its judge failed to predict. This spreads the weight
# over experts that know different things.
_DISCOUNTS = np.array([[0], [0.6], [0.6], [0.6]], np.float32)
_JUDGE_FADE = 0.985
_JUDGE_DISCOUNT = 0.2
# Sharpness is the inverse temperature of the reply. It starts low, because otherwise all first
# games would be alike, and one memorised sequence of throws could win them.
_OPENING_SHARPNESS = 3
_SHARPNESS_A_ROUND = 6
_FULL_SHARPNESS = 100
_ONES = np.ones(3, np.float32)
_MOVES = np.eye(3, dtype=np.float32)


@dataclass(frozen=True)
class Reading:
    """One round's forecast, with all that went into it. Votes and forecasts sum to zero."""

    votes: Floats
    """Indexed by judge, expert and move."""
    weights: Floats
    """Indexed by judge and expert."""
    hunch: Floats
    """The prior's own log-odds of each move."""
    gain: float
    """What the first judge multiplies its pooled vote by, before adding the hunch."""
    forecasts: Floats
    """Indexed by judge and move."""
    judge_weights: Floats

    def forecast(self) -> Floats:
        """The judges' forecasts, pooled."""
        return self.judge_weights @ self.forecasts

    def reply(self, rounds_seen: int) -> Floats:
        """A softmax of each move's expected payoff. It nears the best reply as rounds go by."""
        forecast = self.forecast()
        sharpness = min(_FULL_SHARPNESS, _OPENING_SHARPNESS + _SHARPNESS_A_ROUND * rounds_seen)
        return _softmax(sharpness * (forecast[ROTATIONS[1]] - forecast[ROTATIONS[2]]))

    def shares(self) -> tuple[float, Floats]:
        """The shares of the hunch and of each expert in the forecast: weight times vote size."""
        influences = self.weights * (np.abs(self.votes) @ _ONES)
        influences[0] *= self.gain
        hunch = np.abs(self.hunch).sum()
        totals = influences.sum(1)
        totals[0] += hunch
        scales = self.judge_weights / totals.clip(1e-9)
        whole = scales @ totals
        return float(scales[0] * hunch / whole), scales @ influences / whole

    def records_after(
        self, records: Floats, judge_records: Floats, player: int
    ) -> tuple[Floats, Floats]:
        """The records of the experts and of the judges, once the player has thrown."""
        surprises = _MOVES[player] - _DISCOUNTS * self.forecasts
        overconfidence = _JUDGE_DISCOUNT * (self.forecasts**2).sum(1)
        return (
            _FADES * records + (self.votes @ surprises[..., None])[..., 0],
            _JUDGE_FADE * judge_records + self.forecasts[:, player] - overconfidence,
        )


def read(
    prior: Prior,
    memory: Floats,
    tallies: Floats,
    records: Floats,
    judge_records: Floats,
    last_move: int,
) -> Reading:
    shift_odds, gain, head_starts = prior.advice(memory)
    hunch = shift_odds[ROTATIONS[last_move]] - shift_odds.sum() / 3
    bold = predictors.bold_votes(tallies)
    votes = predictors.second_guessed(
        np.array([predictors.cautious_votes(tallies), bold, bold, bold])
    )
    scores = _LEARNING_RATES * records
    scores[0] = head_starts + prior.learning_rate * records[0]
    weights = _softmax(scores)
    forecasts = (weights[:, None] @ votes)[:, 0]
    forecasts[0] = _softmax(hunch + gain * forecasts[0]) - 1 / 3
    judge_weights = _softmax(judge_records)
    return Reading(votes, weights, hunch, gain, forecasts, judge_weights)


def _softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(np.maximum(scores - scores.max(-1, keepdims=True), -40))
    weights /= weights.sum(-1, keepdims=True)
    return weights
