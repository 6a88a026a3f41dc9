"""The screen of Kuhn poker and stripped-down poker."""

from collections.abc import Sequence

from bot.chat.cards import lines
from bot.core import poker
from bot.core.engine import OPPONENT, PLAYER, Hand
from bot.core.games.trees.presets import BET, CALL, CARDS, FOLD
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.poker import Habit
from bot.i18n import N_, _, number
from bot.screens.pictures.board import Board
from bot.screens.pictures.poker import FACE_DOWN, Scene, Trend, draw_poker
from bot.screens.tree import TreeScreen
from bot.screens.words.amounts import share

_ANTES = 2
_NAMES = {card[0]: card for card in CARDS}
_TRENDS = {Habit.BLUFF: N_("It bluffs"), Habit.CALL: N_("It calls")}
_FINDINGS = {
    Habit.BLUFF: N_("**Bluffed {times} of {chances}** hands with the lowest card."),
    Habit.CALL: N_("**Called {times} of {chances}** bets when only a bluff could be beaten."),
}


class PokerScreen(TreeScreen):
    @property
    def rules(self) -> str:
        if self.game.preset == "kuhn-poker":
            return _("Three cards: K beats Q beats J. Both put in 1, and a bet is 1 more.")
        return _(
            "Only the bettor gets a card: K wins, Q loses. Both put in 1, and a bet is 1 more."
        )

    def call(self, hand: Hand) -> str:
        return self.amount(self.game.payoffs(hand)[PLAYER], plus=True)

    def recap(self, hand: Hand) -> str:
        folded = FOLD in self.game.cards_and_bets[self.game.node(hand)][1]
        return _(N_("fold, {chips}") if folded else N_("showdown, {chips}"), chips=self.call(hand))

    def findings(self, hands: Sequence[Hand], seat: int) -> str:
        counts, found = poker.move_counts(self.game, hands, seat), []
        for spot in poker.spots(self.game, seat):
            made = counts[spot.information_set]
            times, chances = made[spot.move], sum(made)
            if not chances:
                continue
            odds = _(
                "That is {own}. The equilibrium: {equilibrium}.",
                own=share(times / chances),
                equilibrium=share(spot.equilibrium),
            )
            found += [_(_FINDINGS[spot.habit], times=times, chances=chances), f"-# {odds}"]
        if found and self.game.preset == "kuhn-poker" and self.game.side_of(seat) == 0:
            found.append("-# " + _("Going first, other equilibria bluff less and call less."))
        if len(hands) < FEWEST_FOR_A_MIX:
            early = _("It takes {fewest} hands to judge a player.", fewest=FEWEST_FOR_A_MIX)
            return lines(early, *found)
        lost = round(poker.given_away(self.game, hands, seat), 2)
        cost = N_("Kept up, this play **gives away {amount} a hand** to someone who knows it.")
        if not lost:
            cost = N_("This play **gives nothing away**, even to someone who knows it.")
        return lines(_(cost, amount=number(lost, 2)), *found)

    def draw(self, board: Board) -> bytes:
        now, last = self._scenes(board)
        scores, trends = self.scores(board.hands), self._trends(board)
        return draw_poker(board, scores, now, last, trends, is_playing=self.turn is not None)

    def _facts(self, board: Board) -> list[str]:
        now, last = self._scenes(board)
        # Each line is short, and is there from the first hand, so that the height never changes.
        facts = [*_seats_in_words(board, now), now.result or _("Pot {chips}", chips=now.pot)]
        if self.turn:
            cards = " / ".join(card or "–" for card in last.cards) if last else "–"
            facts.append(_("Last: {result}", result=cards))
        nash = _("Nash")
        return facts + [
            f"{trend.title}: {share(trend.odds[-1]) if trend.odds else '–'} "
            f"({nash} {share(trend.equilibrium)})"
            for trend in self._trends(board)
        ]

    def _prompt(self) -> str:
        if self.turn and self.turn.ended is not None:
            return _("It folded: **{chips}**", chips=self.call(self.turn.ended))
        scene = self._scene(self._seen or 0)
        if not (self.turn and self.turn.options):
            return _("Their turn")
        card, pot = scene.cards[PLAYER], _("Pot {chips}", chips=scene.pot)
        return f"**{_(_NAMES[card])}** · {pot}" if card else pot

    def _scenes(self, board: Board) -> tuple[Scene, Scene | None]:
        """What is on the table, and the hand before it. Onlookers see only finished hands."""
        last = self._scene(self.game.node(board.hands[-1])) if board.hands else None
        if not self.turn:
            return last or self._scene(0), None
        ended = self.turn.ended
        return self._scene((self._seen or 0) if ended is None else self.game.node(ended)), last

    def _scene(self, at: int) -> Scene:
        """The table at a node. The second seat's card is shown only once the hand is over."""
        game, node = self.game, self.game.tree.nodes[at]
        (cards, bets), faces, moves = game.cards_and_bets[at], [], []
        for seat in (PLAYER, OPPONENT):
            side = game.side_of(seat)
            is_shown = not node.moves or (seat == PLAYER and self.turn)
            is_dealt = side == 0 or game.preset == "kuhn-poker"
            faces.append(cards[side][:1] if is_shown else FACE_DOWN * is_dealt)
            moves.append(_(bets[side::2][-1]) if bets[side::2] else "")
        result = "" if node.moves else self.amount(node.payoffs[game.side], plus=True)
        pot = _ANTES + sum(bet in (BET, CALL) for bet in bets)
        return Scene((faces[0], faces[1]), (moves[0], moves[1]), pot, result)

    def _trends(self, board: Board) -> list[Trend]:
        if board.mixes is None:
            return []
        return [
            Trend(
                _(_TRENDS[spot.habit]), [mix[spot.place] for mix in board.mixes], spot.equilibrium
            )
            for spot in poker.spots(self.game, OPPONENT)
        ]


def _seats_in_words(board: Board, scene: Scene) -> list[str]:
    return [
        f"{seat.label}: " + (", ".join(filter(None, (card, move))) or "–")
        for seat, card, move in zip(board.seats, scene.cards, scene.moves, strict=True)
    ]
