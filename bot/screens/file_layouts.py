"""How a match's rounds are written in downloaded files. The names and columns never change."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean

from bot.core.engine import Hand
from bot.core.groups.seated import SeatedGame
from bot.core.opponents.catalog import SIDE_NAMES
from bot.core.rounds import Round
from bot.core.rps import MOVE_KEYS, MOVE_LETTERS
from bot.core.table_game import RockPaperScissors, TableGame, game_fields
from bot.core.tree_game import TreeGame
from bot.services.csv_files import payoff_cell
from bot.services.matches import Match
from bot.services.secrecy import is_secret

_MOST_OPTIONS = 5
_RESULT_NAMES = {1: "win", 0: "tie", -1: "loss"}
_SHARED_COLUMNS = ("round", "player", "opponent")
ROUND_COLUMNS = (*_SHARED_COLUMNS, "result", "score", *(f"opponent_p_{key}" for key in MOVE_KEYS))
_TABLE_COLUMNS = (
    *_SHARED_COLUMNS,
    "player_payoff",
    "opponent_payoff",
    *(f"opponent_p_{option + 1}" for option in range(_MOST_OPTIONS)),
)
_TREE_COLUMNS = ("round", "path", "player_payoff", "opponent_payoff")
_GROUP_COLUMNS = ("round", "known", "player", "others", "player_payoff", "others_mean_payoff")


@dataclass(frozen=True)
class Layout:
    """One match as CSV and JSON. Every match of a kind of game has the same name and columns."""

    name: str
    """The end of the exported CSV file's name."""
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]
    """One for each round. This is a lazy iterator, so it can be read only once."""
    match_cells: Mapping[str, object]
    """The cells that identify this match in a CSV file of many matches, by column."""
    json_fields: Mapping[str, object]
    symbols: str
    """The character that stands for each move in JSON."""


def layout_of(match: Match) -> Layout:
    """The opponent's odds are left blank while they are secret."""
    odds = not is_secret(match)
    match match.game:
        case RockPaperScissors():
            rows = round_rows(match.rounds, odds)
            return Layout("rounds", ROUND_COLUMNS, rows, {"kind": match.kind}, {}, MOVE_LETTERS)
        case TableGame(matrix=matrix, side=side) as table:
            return Layout(
                "table-rounds",
                _TABLE_COLUMNS,
                _table_rows(table, match.rounds, odds),
                {"table": matrix.title, "side": SIDE_NAMES[side]},
                {"table": game_fields(matrix), "side": SIDE_NAMES[side]},
                "12345",
            )
        case TreeGame(tree=tree, side=side) as game:
            fields = game.fields(match.hands) | _steps(match)
            cells = {"tree": tree.title, "side": tree.players[side]}
            return Layout(
                "tree-rounds", _TREE_COLUMNS, _tree_rows(game, match.hands), cells, fields, ""
            )
        case SeatedGame(rules=rules, side=side) as seated:
            named = {"group_game": rules.key, "group_size": rules.seats, "role": side + 1}
            fields = {**named, "hands": match.hands, **_steps(match)}
            rows = _group_rows(seated, match.hands)
            return Layout("group-rounds", _GROUP_COLUMNS, rows, named, fields, "")
    raise TypeError(f"{type(match.game).__name__} has no file layout")


def round_rows(rounds: Iterable[Round], odds: bool = True) -> Iterator[Sequence[object]]:
    """Rounds of rock-paper-scissors, under `ROUND_COLUMNS`."""
    score = 0
    for number, played in enumerate(rounds, 1):
        score += played.result
        moves = MOVE_KEYS[played.player_move], MOVE_KEYS[played.opponent_move]
        mix = _odds_cells(played.mix if odds else (), len(MOVE_KEYS))
        yield (number, *moves, _RESULT_NAMES[played.result], score, *mix)


def _steps(match: Match) -> dict[str, object]:
    steps = [{"moves": each.moves, "plan": each.plan} for each in match.rounds]
    return {"steps": steps, "moves_so_far": match.moves_so_far}


def _group_rows(game: SeatedGame, hands: Iterable[Hand]) -> Iterator[Sequence[object]]:
    for number, hand in enumerate(hands, 1):
        moves, (own, *theirs) = dict(enumerate(game.rules.moves(hand))), game.payoffs(hand)
        known, move = game.rules.sees(hand, game.side), moves.pop(game.side, "")
        payoffs = map(payoff_cell, (own, mean(theirs)))
        others = " ".join(map(str, moves.values()))
        yield (number, "" if known is None else known, move, others, *payoffs)


def _tree_rows(game: TreeGame, hands: Iterable[Hand]) -> Iterator[Sequence[object]]:
    for number, hand in enumerate(hands, 1):
        path = " > ".join(game.tree.history(game.node(hand)))
        yield (number, path, *map(payoff_cell, game.payoffs(hand)))


def _table_rows(
    table: TableGame, rounds: Iterable[Round], odds: bool
) -> Iterator[Sequence[object]]:
    own, other = table.names
    for number, played in enumerate(rounds, 1):
        payoffs = map(payoff_cell, table.payoffs(played.hand(table)))
        mix = _odds_cells(played.mix if odds else (), _MOST_OPTIONS)
        yield (number, own[played.player_move], other[played.opponent_move], *payoffs, *mix)


def _odds_cells(mix: Sequence[float], width: int) -> list[object]:
    return [*(round(probability, 6) for probability in mix), *[""] * (width - len(mix))]
