"""Duels between two people, and each server's ratings."""

from datetime import datetime

from sqlalchemy import ColumnElement, ForeignKey, Index, or_
from sqlalchemy.orm import Mapped, mapped_column

from bot.core.engine import Hand, play_moves
from bot.core.stored_games import load_two_seat_game
from bot.core.tree_game import TreeGame
from bot.db.schema import Id, Key, Moves, Record
from bot.db.tables.play import players
from bot.features.duels.rules import Side, Terms, Turns, take_turns


class Duel(Record):
    __tablename__ = "duels"

    id: Mapped[Key]
    # Goes up with each change, so that a slow edit can tell that its card is out of date.
    version: Mapped[int]
    status: Mapped[str]
    guild_id: Mapped[Id | None]
    # Where the card is, until it shows how the duel ended. No message id is kept for a place
    # where the bot's own token has no access.
    channel_id: Mapped[Id | None]
    message_id: Mapped[Id | None]
    # Not foreign keys, since the person challenged may never have used the bot.
    # Null for someone who deleted their data, and for the rival of an open challenge.
    challenger_id: Mapped[Id | None] = mapped_column(index=True)
    rival_id: Mapped[Id | None] = mapped_column(index=True)
    challenger_name: Mapped[str | None]
    rival_name: Mapped[str | None]
    # The round wins needed, or 0 for a fixed number of rounds.
    wins: Mapped[int]
    # If one is longer, its last move is still secret, so read them through `sides`.
    challenger_moves: Mapped[bytes] = mapped_column(Moves)
    rival_moves: Mapped[bytes] = mapped_column(Moves)
    # 0 for the challenger, 1 for the rival.
    winner: Mapped[int | None]
    rated: Mapped[bool]
    created_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    # When a timer next acts: at the deadline, then to draw the last card, then to delete a
    # challenge that was never accepted.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # The game as `load_two_seat_game` reads it, with the challenger in the first seat.
    game: Mapped[str | None]
    # In a game with chance, one byte for each round, drawn once both picks are in.
    # On a tree, the secret luck of every hand, drawn when the challenge is accepted.
    rolls: Mapped[bytes | None]

    @property
    def terms(self) -> Terms:
        return Terms(self.wins, load_two_seat_game(self.game))

    @property
    def sides(self) -> tuple[Side, Side]:
        """The challenger, then the rival, as the public card may show them."""
        first, second = self.challenger_moves, self.rival_moves
        if turns := self.turns:
            made, hand = turns.made, None if self.ended_at else turns.under_way
            waits = [
                hand is not None and seat not in self.terms.game.to_act(hand) for seat in (0, 1)
            ]
        else:
            made = (min(len(first), len(second)),) * 2
            waits = [len(first) > made[0], len(second) > made[1]]
        return (
            Side(self.challenger_id, self.challenger_name, first[: made[0]], waits[0]),
            Side(self.rival_id, self.rival_name, second[: made[1]], waits[1]),
        )

    @property
    def turns(self) -> Turns | None:
        """None for a table, on which both move at once."""
        if not isinstance(game := self.terms.game, TreeGame):
            return None
        return take_turns(game, (self.challenger_moves, self.rival_moves), self.rolls or b"")

    def next_step(self, seat: int) -> int:
        """The number that a seat's buttons carry, so that a late tap can be told."""
        return (
            len((self.challenger_moves, self.rival_moves)[seat]) + 1
            if self.turns
            else self.next_round
        )

    @property
    def next_round(self) -> int:
        if turns := self.turns:
            return len(turns.hands) + 1
        return min(len(self.challenger_moves), len(self.rival_moves)) + 1

    @property
    def hands(self) -> list[Hand]:
        """The finished rounds, with the challenger in the first seat."""
        if turns := self.turns:
            return turns.hands
        game, rolls = self.terms.game, self.rolls or b""
        picks = enumerate(zip(self.challenger_moves, self.rival_moves, strict=False))
        return [play_moves(game, moves, int.from_bytes(rolls[at : at + 1])) for at, moves in picks]

    @property
    def outcome(self) -> int:
        """+1 if the challenger won, -1 if the rival did, and otherwise 0."""
        return 0 if self.winner is None else (1, -1)[self.winner]

    @property
    def has_both(self) -> bool:
        return bool(self.challenger_id and self.rival_id)

    def terms_for(self, player_id: int) -> Terms:
        """The terms with this player in the first seat."""
        terms = self.terms
        return Terms(self.wins, terms.game.swapped) if self.side_of(player_id) else terms

    def side_of(self, player_id: int) -> int | None:
        ids = (self.challenger_id, self.rival_id)
        return ids.index(player_id) if player_id in ids else None


class RatingRow(Record):
    __tablename__ = "ratings"
    # The index covers the columns that a server's leaderboard is sorted by.
    __table_args__ = (Index(None, "guild_id", "rating", "rivals_met"),)

    guild_id: Mapped[Key]
    player_id: Mapped[Id] = mapped_column(
        ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True, index=True
    )
    name: Mapped[str]
    mu: Mapped[float]
    sigma: Mapped[float]
    # `Skill.rating`, stored so that the database can sort by it.
    rating: Mapped[int]
    # Stored rather than counted, so that it does not drop when a rival deletes their data.
    rivals_met: Mapped[int]


duels, ratings = Duel.__table__, RatingRow.__table__


def involving(player_id: int | None) -> ColumnElement[bool]:
    return or_(duels.c.challenger_id == player_id, duels.c.rival_id == player_id)
