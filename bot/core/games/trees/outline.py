"""The outline, a form of a tree that can be typed on a phone. Each line is one turn:

    Chance: King 1/2, Queen 1/2
    King > Ann: Bet, Fold (-1, 1)
    Queen > Ann: Bet, Fold (-1, 1)
    King > Bet > Bob (a bet): Call (2, -2), Fold (1, -1)
    Queen > Bet > Bob (a bet): Call (-2, 2), Fold (1, -1)

A move that has no payoffs is *open*, until a later line says who moves after it. A player's turns
with the same label in brackets are one information set. `docs/solving.md` has the whole grammar.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.core.engine import CHANCE
from bot.core.errors import N_, UserError
from bot.core.games.matrix_game import SIDES
from bot.core.games.reading.result import quoted, too_many_players
from bot.core.games.trees import tokens
from bot.core.games.trees.tree import DEFAULT_PLAYERS, END, Node, Tree, check_size

_Path = tuple[str, ...]

# In each of the bot's languages.
_CHANCE = {
    "chance",
    "nature",
    "zufall",
    "natur",
    "azar",
    "naturaleza",
    "hasard",
    "acaso",
    "natureza",
}
_PLAYERS = {"players", "spieler", "jugadores", "joueurs", "jogadores"}
_TITLE = {"title", "titel", "título", "titre"}

_QUOTED = r'"(?:[^"\n]|"")*+"'
_ARROW = r"(?<![-\u2010-—=])[-\u2010-—=]*+>|[→⇒➡]\ufe0f?"
_PIECE = re.compile(rf'{_QUOTED}|\((?:{_QUOTED}|[^()"\n])*+\)|{_ARROW}|[\s\S]')
_NAME = rf'{_QUOTED}|[^"():,>→⇒➡]++'
_NAME_AND_BRACKETS = re.compile(rf'\s*+({_NAME})\s*+(?:\(((?:{_QUOTED}|[^()"])*+)\)[\s.]*+)?')
_ODDS = rf"[-+−–.\d]++(?: ?/ ?[.\d]++)?(?: ?%)?|{tokens.FRACTION_SIGN}"
_NAME_AND_CHANCE = re.compile(rf'({_QUOTED}|[^"(]+?)[ =]++({_ODDS})( ?\(.*|\.?)')
_SHORT_PATH = 4


class _Reader:
    def __init__(self) -> None:
        self._title = ""
        self._players: list[str] = []
        self._order_given = False
        self._nodes: dict[_Path, Node] = {}
        self._open: dict[_Path, tuple[int, str]] = {(): (1, "")}
        """The line and the name of each open move, by its path of keys."""
        self._sets: tuple[dict[str | _Path, Node], ...] = ({}, {})
        self._quoted_labels: set[tuple[int, str]] = set()

    def add(self, text: str, line: int) -> None:
        head, *body = _split(text, ":")
        word = tokens.key(head.strip())
        if word in _TITLE and body:
            title = ":".join(body).strip()
            self._title = _unquoted(title) if re.fullmatch(_QUOTED, title) else tokens.name(title)
        elif word in _PLAYERS and len(body) == 1 and not self._players:
            self._order_given = True
            for each in _split(body[0], ","):
                self._seat(_name(each, line), line)
        elif not body and not self._nodes and re.fullmatch(r"\(.*\)", text):
            self._nodes[self._continued([], line)] = _ending(text[1:-1], line)
        elif len(body) == 1:
            *path, mover = _split(head, _ARROW)
            at = self._continued([_name(each, line) for each in path], line)
            self._turn(at, mover, _split(body[0], ","), line)
        else:
            raise UserError(
                N_(
                    "Line {line} needs one colon, between the player and their moves, as in "
                    "“Ann: Left (1, 0), Right”. End each turn with a new line or a semicolon."
                ),
                line=line,
            )

    def tree(self) -> Tree:
        if not self._nodes:
            raise UserError(
                N_("A tree needs a first turn, such as “Ann: Left (1, 0), Right (0, 1)”.")
            )
        for line, move in self._open.values():
            raise UserError(
                N_(
                    "Nothing follows {move} on line {line}. Give it payoffs, such as (1, 0), or "
                    "add a line that says who moves after it."
                ),
                move=quoted(move),
                line=line,
            )
        nodes, stack = [], list[_Path]([()])
        while stack:
            nodes.append(self._nodes[path := stack.pop()])
            stack += [(*path, tokens.key(move)) for move in reversed(nodes[-1].moves)]
        first, second = tokens.distinct([*self._players, *DEFAULT_PLAYERS[len(self._players) :]])
        tree = Tree(tuple(nodes), (first, second), self._title)
        for node in (tree.nodes[at] for at in _lone_labels(tree)):
            if (node.player, node.label) not in self._quoted_labels:
                raise UserError(
                    N_(
                        "Only line {line} has the label {label}. Turns that a player cannot tell "
                        "apart need the same label, so check its spelling. If this turn stands "
                        "alone, remove the label or put it in double quotes."
                    ),
                    line=node.line,
                    label=quoted(node.label),
                )
        return tree

    def _continued(self, names: list[str], line: int) -> _Path:
        """Closes the open move that a line starts from, and gives its whole path."""
        found = _matches(tuple(map(tokens.key, names)), self._open)
        if len(found) == 1:
            del self._open[found[0]]
            return found[0]
        if not names:
            sentence = N_(
                "Line {line} must start with the move that it follows, as in “Left > Bob:”."
            )
        elif found:
            sentence = N_("On line {line}, {path} fits several moves. Add the moves before it.")
        else:
            sentence = N_(
                "Line {line} follows {path}, but no earlier line leaves that move open. Check "
                "its spelling, and that it has no payoffs and no other line after it."
            )
        raise UserError(sentence, line=line, path=quoted(" > ".join(names), 60))

    def _turn(self, at: _Path, mover: str, items: list[str], line: int) -> None:
        check_size(len(self._nodes) + len(self._open) + 1 + len(items), line)
        who, label = _with_brackets(mover, line)
        player = CHANCE if tokens.key(who) in _CHANCE else self._seat(_name(who, line), line)
        if player != CHANCE and _look_like_chances(items):
            raise UserError(
                N_(
                    "The moves on line {line} look like chances. If they are, write “Chance” in "
                    "place of {player}. If not, put the moves' names in double quotes."
                ),
                line=line,
                player=quoted(who),
            )
        moves, chances = list[str](), []
        for item in items:
            rest, chance = _without_chance(item, line) if player == CHANCE else (item, None)
            text, payoffs = _with_brackets(rest, line)
            move = _name(text, line)
            path = (*at, tokens.key(move))
            if path in self._nodes or path in self._open:
                raise UserError(N_("Line {line} has {move} twice."), line=line, move=quoted(move))
            if payoffs is None:
                self._open[path] = (line, move)
            else:
                self._nodes[path] = _ending(payoffs, line)
            moves.append(move)
            chances += [] if chance is None else [chance]
        if label and re.fullmatch(_QUOTED, label.strip()):
            self._quoted_labels.add((player, _unquoted(label)))
        node = Node(player, tuple(moves), chances=tuple(chances), line=line)
        self._nodes[at] = (
            node if player == CHANCE else self._in_set(node, at, _unquoted(label or ""))
        )

    def _in_set(self, node: Node, at: _Path, label: str) -> Node:
        sets = self._sets[node.player]
        first = sets.setdefault(
            tokens.key(label) or at, replace(node, information_set=len(sets), label=label)
        )
        if set(map(tokens.key, first.moves)) != set(map(tokens.key, node.moves)):
            raise tokens.different_moves(first.line, node.line)
        return replace(first, line=node.line)

    def _seat(self, player: str, line: int) -> int:
        known = list(map(tokens.key, self._players))
        if tokens.key(player) in known:
            return known.index(tokens.key(player))
        if len(known) == len(SIDES):
            raise tokens.third_player(player, line)
        self._players.append(player)
        if not self._order_given and _count_down(self._players):
            raise UserError(
                N_(
                    "Line {line} names {first} after {second}. To say whose payoff comes first, "
                    "start with a line such as “Players: {first}, {second}”."
                ),
                line=line,
                first=player,
                second=self._players[0],
            )
        return len(known)


def _lone_labels(tree: Tree) -> list[int]:
    """The turns whose label may be mistyped: no other turn has it, though one has the same moves.

    A label that names a move which sets its turn apart, as in "King > Ann (King)", is no slip.
    """
    sizes = Counter((node.player, node.information_set) for node in tree.nodes)
    alike: dict[tuple[int, frozenset[str]], list[int]] = {}
    for at, node in enumerate(tree.nodes):
        if node.player in SIDES:
            alike.setdefault((node.player, frozenset(map(tokens.key, node.moves))), []).append(at)
    found = []
    for turns in alike.values():
        paths = {at: set(map(tokens.key, tree.history(at))) for at in turns}
        after = Counter(move for path in paths.values() for move in path)
        for at in turns if turns[1:] else ():
            node, label = tree.nodes[at], tokens.key(tree.nodes[at].label)
            seen = label in paths[at] and after[label] == 1
            if label and sizes[node.player, node.information_set] == 1 and not seen:
                found.append(at)
    # Of two spellings, the later is more often the slip.
    return sorted(found, key=lambda at: -tree.nodes[at].line)


def _count_down(players: Sequence[str]) -> bool:
    """Whether Player 2 is named before Player 1, whose payoff a textbook would still put first."""
    return [name[-1] for name in players] == ["2", "1"]


def _look_like_chances(items: Sequence[str]) -> bool:
    """As "Heads 1/2, Tails 1/2" do, where "Offer 20%, Offer 80%" and "Low 0, High 1" do not."""
    try:
        found = dict(_without_chance(item, 0) for item in items)
    except UserError:
        return False
    names = {name.partition("(")[0].strip() for name in found}
    odds = found.values()
    return len(names) == len(items) > 1 and sum(odds) == 1 and min(odds) > 0


def _matches(path: _Path, open_moves: Collection[_Path]) -> list[_Path]:
    """The open move with this whole path, or else those whose paths end with it."""
    if path in open_moves:
        return [path]
    return [each for each in open_moves if path and each[-len(path) :] == path]


def _split(text: str, mark: str) -> list[str]:
    """Splits at a pattern, outside brackets and quotes."""
    parts, start, pattern = [], 0, re.compile(mark)
    for piece in _PIECE.finditer(text):
        if pattern.fullmatch(piece[0]):
            parts.append(text[start : piece.start()])
            start = piece.end()
    return [*parts, text[start:]]


def _with_brackets(text: str, line: int) -> tuple[str, str | None]:
    """A name as it was typed, and what is in the brackets after it."""
    if match := _NAME_AND_BRACKETS.fullmatch(text):
        return match[1].strip(), match[2]
    raise _unreadable(text, line)


def _without_chance(item: str, line: int) -> tuple[str, Fraction]:
    if len(item) < 5 * tokens.MAX_NAME and (match := _NAME_AND_CHANCE.fullmatch(item.strip())):
        return match[1] + match[3], tokens.number(match[2], line)
    raise UserError(
        N_("On line {line}, {move} needs a name and then its chance, as in “Heads 1/2”."),
        line=line,
        move=quoted(item.strip()),
    )


def _name(text: str, line: int) -> str:
    if re.fullmatch(_NAME, text.strip()) and (name := _unquoted(text)):
        return name
    raise _unreadable(text, line)


def _unquoted(text: str) -> str:
    """A full stop is dropped, since two spaces on a phone make one."""
    if re.fullmatch(_QUOTED, text := text.strip()):
        return tokens.name(text[1:-1].replace('""', '"'))
    return tokens.name(text.rstrip(". "))


def _unreadable(text: str, line: int) -> UserError:
    if not text.strip():
        return UserError(N_("A name is missing on line {line}. Is there a spare comma?"), line=line)
    return UserError(
        N_(
            "I cannot read {text} on line {line}. Put a comma between moves and brackets around "
            "payoffs, as in “Left (1, 0), Right (0, 1)”."
        ),
        text=quoted(text.strip()),
        line=line,
    )


def _ending(text: str, line: int) -> Node:
    parts = text.replace(",", ".").split(";") if ";" in text else text.split(",")
    if len(parts) > len(SIDES) and not re.search(r"\d,\d.*, ", text[: tokens.MAX_NAME]):
        raise too_many_players(line)
    if len(parts) != len(SIDES):
        raise UserError(
            N_(
                "Line {line} has {text} where I expect a payoff for each player, such as (1, -0.5)."
            ),
            line=line,
            text=quoted(f"({text})"),
        )
    first, second = (tokens.number(part, line) for part in parts)
    return Node(END, payoffs=(first, second), line=line)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each turn with its line's number. In a text of one line, semicolons do the counting."""
    lines = text.translate(tokens.PUNCTUATION).splitlines()
    numbered = [(at, part) for at, each in enumerate(lines, 1) for part in _split(each, ";")]
    for count, (at, part) in enumerate(numbered, 1):
        if turn := " ".join(part.split()):
            yield (count if len(lines) == 1 else at), turn


def read(text: str) -> Tree:
    reader = _Reader()
    for line, turn in _lines(text):
        reader.add(turn, line)
    return reader.tree()


def write(tree: Tree) -> str:
    """Turns keep the order of the text that they were read from."""
    lines = [f"Title: {_written(tree.title)}"] if tree.title else []
    turns = [at for at, node in enumerate(tree.nodes) if node.moves]
    turns.sort(key=lambda at: tree.nodes[at].line)
    movers = dict.fromkeys(tree.nodes[at].player for at in turns if tree.nodes[at].player in SIDES)
    if tuple(movers) != SIDES or _count_down(tree.players):
        lines.append(f"Players: {', '.join(map(_written, tree.players))}")
    keys = [tuple(map(tokens.key, tree.history(at))) for at in range(len(tree.nodes))]
    open_moves, lone = {keys[0]}, set(_lone_labels(tree))
    for at in turns:
        path = keys[at]
        # A short path is clearest in full. A long one is cut to the moves that tell it apart.
        lengths = range(1 if len(path) > _SHORT_PATH else len(path), len(path) + 1)
        length = next(n for n in lengths if _matches(path[-n:], open_moves) == [path])
        open_moves ^= {path, *(keys[each] for each in tree.children[at] if tree.children[each])}
        turn = _turn(tree, at, at in lone)
        lines.append(" > ".join([*map(_written, tree.history(at)[-length:]), turn]))
    return "\n".join(lines if turns else [*lines, _pair(tree.nodes[0])]) + "\n"


def _turn(tree: Tree, at: int, lone: bool) -> str:
    node = tree.nodes[at]
    mover = "Chance" if node.player == CHANCE else _written(tree.players[node.player])
    items, quote = [], node.player != CHANCE and _look_like_chances(node.moves)
    for move, child in enumerate(tree.children[at]):
        chance = f" {node.chances[move]}" if node.chances else ""
        payoffs = "" if tree.children[child] else f" {_pair(tree.nodes[child])}"
        items.append((_in_quotes if quote else _written)(node.moves[move]) + chance + payoffs)
    if node.label:
        mover += f" ({_in_quotes(node.label) if lone else _written(node.label, allowed=',')})"
    return f"{mover}: {', '.join(items)}"


def _pair(node: Node) -> str:
    return "({}, {})".format(*node.payoffs)


def _written(name: str, allowed: str = "") -> str:
    marks = set(name) & set('"():;,>→⇒➡`') - set(allowed)
    if marks or name[-1] in ".=" or tokens.key(name) in _CHANCE | _PLAYERS | _TITLE:
        return _in_quotes(name)
    return name


def _in_quotes(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
