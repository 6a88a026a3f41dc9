"""The mind reader's forecasts for a game that was played against any opponent."""

from collections.abc import Iterable

import numpy as np

from bot.core.opponents.mindreader import ensemble, predictors
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.predictors import Floats
from bot.core.opponents.mindreader.prior import shipped_prior

Rounds = Iterable[tuple[int, int]]
"""Pairs of the opponent's move and the player's, oldest first."""


def top_forecasts(earlier: Rounds, game: Rounds) -> list[int]:
    """The move that it thinks likeliest before each round of `game`.

    Its predictors count the `earlier` rounds too, which is cheap. Their records start at zero,
    because scoring them on an earlier round costs as much as a forecast.
    """
    history = b""
    for own, player in earlier:
        history = past.extended(history, own, player)
    prior = shipped_prior()
    memory = prior.first_memory
    records: Floats = np.zeros((ensemble.JUDGES, ensemble.EXPERTS), np.float32)
    judge_records: Floats = np.array(ensemble.OPENING_JUDGE_RECORDS, np.float32)
    forecasts = []
    for own, player in game:
        reading = ensemble.read(
            prior,
            memory,
            predictors.tallies(history),
            records,
            judge_records,
            past.last_move(history),
        )
        forecasts.append(int(reading.forecast().argmax()))
        records, judge_records = reading.records_after(records, judge_records, player)
        history = past.extended(history, own, player)
        memory = prior.step(memory, history)
    return forecasts
