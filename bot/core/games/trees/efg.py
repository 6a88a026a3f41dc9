"""Reads and writes Gambit's .efg files."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from bot.core.engine import CHANCE
from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import SIDES
from bot.core.games.reading.gambit_tokens import STRING, WORD, Tokens
from bot.core.games.spelling import in_ascii
from bot.core.games.trees import tokens
from bot.core.games.trees.tree import DEFAULT_PLAYERS, END, NOTHING, Node, Pair, Tree, check_size

_INDEX = r"[0-9]{1,9}"
# Files give a third as 0.333333, and such chances are scaled to add up to 1.
_ROUNDING = Fraction(1, 10**5)


class _Reader(Tokens):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._sets: dict[tuple[int, int], Node] = {}
        self._counts: Counter[int] = Counter()
        self._outcomes: dict[int, Pair] = {0: NOTHING}

    def tree(self) -> Tree:
        for pattern in ("EFG", "2", "[RD]"):
            self.take(pattern)
        title, players = self._name(), self._players()
        self.optional_string()
        nodes: list[Node] = []
        # An outcome on an inner node is paid at every ending below it.
        paid_so_far = [NOTHING]
        while paid_so_far:
            check_size(len(nodes) + 1, self.line)
            node, above, here = self._node(), paid_so_far.pop(), self._outcome()
            paid = (above[0] + here[0], above[1] + here[1])
            nodes.append(node if node.moves else replace(node, payoffs=paid))
            paid_so_far += [paid] * len(node.moves)
        self.finish()
        return Tree(_labelled(nodes), players, title)

    def _players(self) -> tuple[str, str]:
        self.take("{")
        names = [self._name(), self._name()]
        if self.next_is(STRING):
            raise tokens.third_player(line=self.line, player=self._name())
        self.take("}")
        first, second = tokens.distinct(names[side] or DEFAULT_PLAYERS[side] for side in SIDES)
        return first, second

    def _node(self) -> Node:
        line, kind = self.line, self.take("[cpt]")
        self.string()
        if kind == "t":
            return Node(END, line=line)
        player = CHANCE if kind == "c" else int(self.take("[12]")) - 1
        which, label = (player, int(self.take(_INDEX))), tokens.name(self.optional_string())
        if which in self._sets and not self.next_is("{"):
            return replace(self._sets[which], line=line)
        node = self._choice(player, line)
        if player == CHANCE:
            self._sets[which] = node
            return node
        if which not in self._sets:
            self._sets[which] = replace(node, information_set=self._counts[player], label=label)
            self._counts[player] += 1
        if len(self._sets[which].moves) != len(node.moves):
            raise tokens.different_moves(self._sets[which].line, line)
        return replace(self._sets[which], line=line)

    def _choice(self, player: int, line: int) -> Node:
        self.take("{")
        moves, chances = list[str](), list[Fraction]()
        while not moves or self.next_is(STRING):
            moves.append(self._name())
            check_size(len(moves) + 1, line)
            if player == CHANCE:
                chances.append(self._number())
        self.take("}")
        if abs((total := sum(chances, Fraction(0))) - 1) <= _ROUNDING:
            chances = [chance / total for chance in chances]
        return Node(player, tokens.distinct(moves), chances=tuple(chances), line=line)

    def _outcome(self) -> Pair:
        line, which = self.line, int(self.take(_INDEX))
        self.optional_string()
        if self.next_is("{") or which not in self._outcomes:
            self.take("{")
            payoffs = (self._number(), self._number())
            self.take("}")
            if self._outcomes.setdefault(which, payoffs) != payoffs:
                raise UserError(
                    N_(
                        "Line {line} gives new payoffs to outcome {number}, which has some already."
                    ),
                    line=line,
                    number=which,
                )
        return self._outcomes[which]

    def _number(self) -> Fraction:
        return tokens.number(line=self.line, text=self.take(WORD))

    def _name(self) -> str:
        return tokens.name(self.string())


def _labelled(nodes: list[Node]) -> tuple[Node, ...]:
    """Gives each set of several nodes a label of its own, and drops Gambit's automatic ones."""
    sizes = Counter((node.player, node.information_set) for node in nodes)
    labels = {}
    for player in SIDES:
        given = {
            node.information_set: "" if re.fullmatch(r"\(\d+, ?\d+\)", node.label) else node.label
            for node in nodes
            if node.player == player
        }
        needed = [at for at, label in given.items() if label or sizes[player, at] > 1]
        for at, label in zip(needed, tokens.distinct(given[at] for at in needed), strict=True):
            labels[player, at] = label
    return tuple(
        replace(node, label=labels.get((node.player, node.information_set), "")) for node in nodes
    )


def read(text: str) -> Tree:
    return _Reader(text).tree()


def for_gambit(tree: Tree) -> str:
    """As `write`, with names that Gambit 16 accepts: ASCII, and no player who is called Chance."""
    spelled = tree.renamed(lambda name: in_ascii(name) or "")
    first, second = ("" if name == "Chance" else name for name in spelled.players)
    # Reading it back numbers the names that are now empty or alike.
    return write(read(write(replace(spelled, players=(first, second)))))


def write(tree: Tree) -> str:
    first, second = map(_string, tree.players)
    lines = [f"EFG 2 R {_string(tree.title)} {{ {first} {second} }}", '""', ""]
    counts: Counter[int] = Counter()
    for node in tree.nodes:
        counts[node.player] += 1
        moves = list(map(_string, node.moves))
        if node.player == END:
            lines.append('t "" {} "" {{ {}, {} }}'.format(counts[END], *node.payoffs))
        elif node.player == CHANCE:
            odds = " ".join(f"{move} {p}" for move, p in zip(moves, node.chances, strict=True))
            lines.append(f'c "" {counts[CHANCE]} "" {{ {odds} }} 0')
        else:
            which = f"{node.player + 1} {node.information_set + 1} {_string(node.label)}"
            lines.append(f'p "" {which} {{ {" ".join(moves)} }} 0')
    return "\n".join(lines) + "\n"


def _string(text: str) -> str:
    return '"{}"'.format(re.sub(r'(["\\])', r"\\\1", text))
