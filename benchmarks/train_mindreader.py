"""Trains the mind reader's prior: `python -m benchmarks.train_mindreader PEOPLE.csv`.

The data is from Erik Brockbank and Edward Vul, "Repeated rock, paper, scissors play reveals
limits in adaptive sequential behavior", Cognitive Psychology 151 (2024), released under CC0.
"""

import argparse
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from benchmarks.opponents_people import Person, read_people
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader import predictors, prior
from bot.core.rps import ROUNDS

SEED = 0
EPOCHS = 30
BATCH = 16
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.3
FIRST_GAME_WEIGHT = 3.0
RESTART_EVERY = 30
RESTARTS_A_BATCH = 64
RESTART_WEIGHT = 0.7
"""Openings are scarce, so later stretches are also shown as if the player were new."""
FIXED_BOT_WEIGHT = 0.5
"""People who have cracked a fixed bot play unlike anyone who faces a learner."""


class Rounds(NamedTuple):
    """What is known before each round, then the answer. Moves are relative to the last one."""

    network_input: Tensor
    votes: Tensor
    records: Tensor
    shifts: Tensor
    weights: Tensor


class Network(nn.Module):
    """`Prior` and the people judge's forecast, in a form that can be trained."""

    def __init__(self) -> None:
        super().__init__()
        self.cell = nn.LSTM(prior.SENSES, prior.UNITS, batch_first=True)
        self.head = nn.Linear(prior.UNITS, 4 + 3 * len(predictors.PREDICTORS))
        self.learning_rate = nn.Parameter(torch.tensor(0.1))
        with torch.no_grad():
            self.head.weight[4:] *= 0.1
            self.head.bias[3] = 1
            self.head.bias[4:] = torch.tensor([0.0, -1, -1]).repeat(len(predictors.PREDICTORS))

    def forward(self, rounds: Rounds) -> Tensor:
        output, _ = self.cell(functional.dropout(rounds.network_input, 0.05, self.training))
        head = self.head(functional.dropout(output, 0.2, self.training))
        weights = (head[..., 4:] + self.learning_rate * rounds.records).softmax(-1)
        turned = weights.unflatten(-1, (-1, 3)).mT @ rounds.votes
        pooled = sum(turned[..., turn, :].roll(turn, -1) for turn in range(3))
        return head[..., :3] + 4 * functional.softplus(head[..., 3:4]) * pooled

    def write(self, path: Path) -> None:
        cell = self.cell
        arrays = {
            "cell_weights": torch.cat([cell.weight_ih_l0, cell.weight_hh_l0], 1),
            "cell_bias": cell.bias_ih_l0 + cell.bias_hh_l0,
            "head_weights": self.head.weight,
            "head_bias": self.head.bias,
            "learning_rate": self.learning_rate,
        }
        np.savez(path, **{name: array.detach().numpy() for name, array in arrays.items()})


@cache
def prepared(person: Person, start: int = 0, stop: int | None = None) -> Rounds:
    history = b""
    record = np.zeros(3 * len(predictors.PREDICTORS), np.float32)
    rows = []
    for number, (own, player) in enumerate(person.rounds[start:stop], start):
        last = past.last_move(history)
        votes = predictors.cautious_votes(predictors.tallies(history))
        later_weight = 1.0 if person.faced_adaptive_bot else FIXED_BOT_WEIGHT
        weight = np.float32(FIRST_GAME_WEIGHT if number < ROUNDS else later_weight)
        relative = votes[:, predictors.ROTATIONS[-last]]
        rows.append((prior.network_input(history), relative, record, (player - last) % 3, weight))
        record = prior.RECORD_FADE * record + predictors.second_guessed(votes)[:, player]
        history = past.extended(history, own, player)
    return Rounds(*(torch.from_numpy(np.array(column)) for column in zip(*rows, strict=True)))


def stacked(stretches: Sequence[Rounds]) -> Rounds:
    columns = zip(*stretches, strict=True)
    return Rounds(*(pad_sequence(list(column), batch_first=True) for column in columns))


def loss(network: Network, stretches: Rounds, chosen: Tensor) -> Tensor:
    rounds = Rounds(*(column[chosen] for column in stretches))
    losses = functional.cross_entropy(network(rounds).mT, rounds.shifts, reduction="none")
    return (losses * rounds.weights).mean()


def train(people: Sequence[Person]) -> Network:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    games = stacked([prepared(person) for person in people])
    restarts = stacked(
        [
            prepared(person, start, start + RESTART_EVERY)
            for person in people
            for start in range(RESTART_EVERY, len(person.rounds), RESTART_EVERY)
        ]
    )
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(people)).split(BATCH)]
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, len(batches))
    for batch in batches:
        chosen = torch.randint(len(restarts.shifts), (RESTARTS_A_BATCH,))
        optimiser.zero_grad()
        (loss(network, games, batch) + RESTART_WEIGHT * loss(network, restarts, chosen)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the mind reader's prior.")
    parser.add_argument("people", type=Path, help="the CSV file described in docs/opponents.md")
    parser.add_argument("--out", type=Path, default=Path(prior.__file__).with_suffix(".npz"))
    arguments = parser.parse_args()
    train(read_people(arguments.people)).write(arguments.out)


if __name__ == "__main__":
    main()
