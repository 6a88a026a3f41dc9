"""What a mode needs in order to show any game. `screen_for` in `lookup` gives a game's screen."""

from collections.abc import Sequence
from typing import Protocol

from bot.core.engine import Hand, Plan
from bot.screens.pictures.board import Board


class Screen(Protocol):
    """One game's board and words, in the reader's language. The first seat is on the left."""

    @property
    def title(self) -> str:
        """The game's name. It may have been typed, so pass it through `plain`."""

    def option_names(self, seat: int) -> Sequence[str]:
        """A seat's options. They may have been typed, so pass them through `plain`."""

    def role(self, seat: int) -> str | None:
        """What a seat is called, such as "Kicker", if anything. Pass it through `plain`."""

    @property
    def button_emoji(self) -> Sequence[str]:
        """An icon for each option's button, or none at all."""

    def button_labels(self, seat: int) -> Sequence[str]: ...

    def option_symbols(self, seat: int) -> Sequence[str]:
        """The shortest form of a seat's options, for listing many moves in Markdown."""

    def sealed(self, plan: Plan) -> tuple[str, str | None]:
        """A name for the opponent's plan, to pass through `plain`, and any Markdown on its seal."""

    def call(self, hand: Hand) -> str:
        """How one hand went for the first seat, in a word or two for the board."""

    def round_line(self, hand: Hand | None) -> str:
        """The last hand in one short line of Markdown, or with None a prompt to begin."""

    def recap(self, hand: Hand) -> str:
        """One hand in a few words, for a card that both seats read."""

    def account(self, hands: Sequence[Hand], names: Sequence[str]) -> list[str]:
        """Paragraphs of Markdown on how two people played, given at least one hand."""

    def score(self, hands: Sequence[Hand]) -> str: ...

    def final_caption(self, rounds: int) -> str:
        """The words above a final score."""

    def draw(self, board: Board) -> bytes:
        """The board as a PNG. It is drawn at every click, so it must be quick."""

    def alt_text(self, board: Board) -> str: ...

    def in_words(self, board: Board) -> str:
        """The board as Markdown of a constant height, for a card without pictures."""
