"""The cards of a class that plays a table: the shared one until its end, and each person's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.chat.cards import Card, Picture, lines, plain
from bot.core.games.matrix_game import MatrixGame
from bot.features.live.cards import parts
from bot.features.live.pictures import room as pictures
from bot.features.live.rules.debrief import Debrief
from bot.features.live.rules.experiment import Experiment, Mix, RoundCounts, loads
from bot.features.live.service.views import PrivateView, SharedView
from bot.features.live.tables import Event
from bot.i18n import _, percent
from bot.i18n.sides import is_you
from bot.screens import rounds
from bot.screens.lookup import screen_for
from bot.screens.words.amounts import amount
from bot.screens.words.presets import in_language

_LONGEST_NAME = 20


class ClassWords:
    """An event's table, with its names in the reader's language and safe to print."""

    def __init__(self, event: Event) -> None:
        assert event.experiment
        self.experiment = loads(event.experiment)
        self.tallies = [RoundCounts(*each) for each in event.record]
        self.sides = self.experiment.sides
        self.game = _for_a_room(self.experiment, self.experiment.matrix)
        self.title = plain(self.game.title, 60) or _("Class experiment")

    def points(self, value: Fraction) -> str:
        return amount(value, self.experiment.matrix)

    def side(self, side: int) -> str:
        return f"{rounds.SEAT_EMOJI[side]} {plain(self.game.sides[side], _LONGEST_NAME)}"

    def option(self, side: int, option: int) -> str:
        return plain(self.game.options(side)[option], _LONGEST_NAME)

    def mix(self, side: int, mix: Mix) -> str:
        return ", ".join(f"{self.option(side, at)} {percent(p)}" for at, p in enumerate(mix) if p)

    def picture(self, length: int) -> Picture:
        """The table until a round has been played, so that nothing biases the first picks."""
        names = _for_a_room(self.experiment, self.experiment.drawable)
        if not self.tallies:
            return Picture(pictures.table(self.experiment, names), self._table_in_words())
        png = pictures.mixes(self.experiment, names, self.tallies, length)
        return Picture(png, " ".join(map(self._mix_in_words, self.sides)))

    def summary(self, found: Debrief) -> Picture:
        """The final picture. It gives the mix of all rounds, as the findings do."""
        names = _for_a_room(self.experiment, self.experiment.drawable)
        png = pictures.mixes(self.experiment, names, self.tallies, len(self.tallies), found.mixes)
        return Picture(png, _without_markdown(" ".join(self.compared(found))))

    def compared(self, found: Debrief) -> Iterator[str]:
        for side in self.sides:
            mixes = _(
                "Played: {mix}. Equilibrium: {nash}.",
                mix=self.mix(side, found.mixes[side]),
                nash=self.mix(side, found.equilibrium[side]),
            )
            yield f"{self.side(side)} · {mixes}" if self.sides[1:] else mixes

    def payoffs(self, side: int, own: bool) -> list[str]:
        """A line for each of a side's options, under one that names the other side's."""
        others = (self.option(1 - side, at) for at in range(self.game.shape[1 - side]))
        rows = enumerate(self.experiment.payoffs[side])
        against = " / ".join(others)
        return [
            _("Your points against {options}:", options=against)
            if own
            else _("Points for {side} against {options}:", side=self.side(side), options=against),
            *(
                f"**{self.option(side, at)}** {' / '.join(map(self.points, row))}"
                for at, row in rows
            ),
        ]

    def _table_in_words(self) -> str:
        tables = (self.payoffs(side, own=not self.sides[1:]) for side in self.sides)
        return _without_markdown(" ".join(line for table in tables for line in table))

    def _mix_in_words(self, side: int) -> str:
        counts = self.tallies[-1].counts[side]
        words = _(
            "Picks in round {number}: {mix}. Nash play: {nash}.",
            number=len(self.tallies),
            mix=self.mix(side, [count / (sum(counts) or 1) for count in counts]) or "–",
            nash=self.mix(side, self.experiment.equilibria[0][side]),
        )
        return _without_markdown(f"{self.side(side)}: {words}" if self.sides[1:] else words)


def title(event: Event) -> str:
    return ClassWords(event).game.title


def lobby_card(shared: SharedView) -> Card:
    event, words = shared.event, ClassWords(shared.event)
    pairs = _("You keep one partner.") if event.fixed_partners else _("Pairs change each round.")
    return Card(
        lines(f"## 🎓 {words.title}", f"{parts.length(event)} {pairs}"),
        words.picture(event.length),
        "-# " + parts.host_sees(event),
        parts.lobby_buttons(event),
        parts.controls(event),
        parts.joined_list(shared),
    )


def round_card(shared: SharedView) -> Card:
    event, words = shared.event, ClassWords(shared.event)
    return Card(
        lines("## " + parts.round_of(event.round, event.length), "-# " + words.title),
        words.picture(event.length),
        parts.clock(shared),
        *parts.play_prompt(shared),
        parts.controls(event),
        # Play also seats a latecomer, who must be told this first.
        "-# " + parts.host_sees(event),
    )


def private_card(view: PrivateView, warning: str | None) -> Card:
    """It has as many lines in every round, so that its buttons stay where they are."""
    event, seat, words = view.event, view.seat, ClassWords(view.event)
    if seat is None or seat.number is None:
        return parts.unseated_card(view, warning)
    total = "### " + _("Your total: {total}", total=words.points(view.total))
    side = _("Your side: **{side}**", side=words.side(seat.side)) if words.sides[1:] else None
    standing = lines(total, side, *_last_round(view, words))
    if not event.is_open:
        return Card(lines(standing, "🏁 " + _("The class has ended."), warning))
    labels = screen_for(words.experiment.game).button_labels(seat.side)
    return Card(
        standing,
        _table(words, seat.side),
        lines(_next_step(view, words), parts.countdown(event)),
        parts.pick_buttons(view, [label[:_LONGEST_NAME] for label in labels]),
        *parts.footer(event, warning),
    )


def _table(words: ClassWords, side: int) -> str:
    """Their own points, and the other side's where those do not follow from them."""
    follows = not words.sides[1:] or words.game.constant_sum is not None
    others = [] if follows else words.payoffs(1 - side, own=False)
    return _small([*words.payoffs(side, own=True), *others])


def _last_round(view: PrivateView, words: ClassWords) -> tuple[str, str]:
    last, side = view.last, view.seat.side if view.seat else 0
    if last is None:
        return parts.no_result()
    if last.pick is None or last.against is None:
        return parts.missed(last.round)
    result = _(
        "{pick} vs {against}: **{points}**",
        pick=words.option(side, last.pick),
        against=words.option(1 - side, last.against),
        points=words.points(words.experiment.payoffs[side][last.pick][last.against]),
    )
    if last.partner is None:
        return result, "-# 🤖 " + _("Round {number}, with the Nash bot", number=last.round)
    return result, "-# " + _("Round {number}, with a classmate", number=last.round)


def _next_step(view: PrivateView, words: ClassWords) -> str:
    event, seat = view.event, view.seat
    assert seat is not None
    if seat.pick is not None:
        pick = words.option(seat.side, seat.pick)
        return "🔒 " + _("Round {number}: **{pick}**", number=event.round, pick=pick)
    if waiting := parts.waiting_line(view):
        return waiting
    if not seat.awaited:
        return "💤 " + _("Pick to be waited for again.")
    return "👉 " + _("Pick for round {number}.", number=event.round)


def _for_a_room(experiment: Experiment, names: MatrixGame) -> MatrixGame:
    """Translate the names, and rename a side called "You", which fits only half of a room."""
    spoken = in_language(names)
    if len(experiment.sides) == 1:
        return replace(spoken, sides=(_("You"), _("Your partner")))
    if any(map(is_you, experiment.matrix.sides)):
        return replace(spoken, sides=(_("Green"), _("Orange")))
    return spoken


def _small(texts: Sequence[str]) -> str:
    return lines(*(f"-# {text}" for text in texts))


def _without_markdown(markdown: str) -> str:
    return markdown.replace("**", "").replace("\\", "")
