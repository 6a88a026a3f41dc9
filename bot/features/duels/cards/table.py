"""The card of a duel on any table."""

from functools import partial
from itertools import product

from bot.chat.actions import Action
from bot.chat.cards import NEUTRAL, WON, Card, Part, button, lines, plain
from bot.core.engine import totals
from bot.core.games.view import View
from bot.core.regret import exact_regret_of_moves
from bot.core.rps import ROUNDS
from bot.core.table_game import TableGame
from bot.features.duels import cards
from bot.features.duels.rules import Status
from bot.features.duels.service.ratings import Aftermath
from bot.features.duels.tables import Duel
from bot.i18n import N_, _, listed, percent
from bot.screens.pictures.board import Board
from bot.screens.rounds import SEAT_EMOJI, board_part, move_buttons
from bot.screens.table import TableScreen
from bot.screens.words.amounts import amount

PICK = Action[int, int, int, int]("duel-pick")
"""As `THROW`, from the row of one seat's options: the duel, the round, the seat and the option."""

_LONGEST_WORD = 24
_MOST_EQUILIBRIA = 3


def challenge_card(duel: Duel, table: TableGame, *, ping: bool = False) -> Card:
    challenger, rival = duel.sides
    words = TableScreen(table)
    invitation = _(
        "{name} challenges {rival} to {rounds} rounds, unrated.",
        name=cards.name_of(challenger),
        rival=f"<@{rival.player_id}>" if ping else cards.name_of(rival),
        rounds=ROUNDS,
    )
    return Card(
        lines(f"### {plain(words.title, 60)}", invitation),
        _picture(duel, table, "", _("Ready?")),
        lines(*(_seat(duel, table, seat) for seat in (0, 1))),
        *cards.answers(duel),
    )


def round_card(duel: Duel, table: TableGame) -> Card:
    words, payoffs = TableScreen(table), duel.hands
    states = [
        lines(
            _seat(duel, table, seat),
            "-# " + ("✅ " + _("Has picked") if side.has_thrown else "⏳ " + _("To pick")),
        )
        for seat, side in enumerate(duel.sides)
    ]
    choices: list[Part] = []
    if words.option_names(0) == words.option_names(1):
        throw = partial(cards.THROW, duel.id, duel.next_round)
        choices = [lines(*states), move_buttons(words, 0, throw)]
    else:
        for seat, seen in enumerate((table, table.swapped)):
            pick = partial(PICK, duel.id, duel.next_round, seat)
            choices += [states[seat], move_buttons(TableScreen(seen), 0, pick)]
    heading = _("Round {number} of {rounds}", number=duel.next_round, rounds=ROUNDS)
    above = _("Round {number}", number=len(payoffs) or 1)
    below = words.call(payoffs[-1]) if payoffs else _("Pick!")
    rule = _(
        "Picks are final, and hidden until both are in. Pick within {time} minutes.",
        time=cards.MINUTES_TO_THROW,
    )
    return Card(
        lines(f"### {heading}", f"-# {plain(words.title, 60)}"),
        _picture(duel, table, above, below),
        _("Last: {result}", result=below) if payoffs else "👇 " + _("Both of you, pick."),
        *choices,
        f"-# {rule}",
    )


def result_card(duel: Duel, table: TableGame, after: Aftermath) -> Card:
    names = cards.names_shown(duel, after)
    if duel.winner is not None:
        forfeited = duel.status == Status.FORFEITED
        sentence = N_("{name} won by forfeit") if forfeited else N_("{name} won")
        heading = "🏆 " + _(sentence, name=names[duel.winner])
    elif duel.status == Status.STOPPED:
        heading = _("Stopped in round {number}", number=duel.next_round)
    elif table.value is not None:
        heading = _("Drawn, exactly at par")
    else:
        heading = _("Together: {total}", total=amount(sum(totals(table, duel.hands)), table.matrix))
    played = bool(duel.hands)
    title = plain(TableScreen(table).title, 60)
    return Card(
        lines(f"### {heading}", "-# " + _("{game} · unrated", game=title)),
        _picture(duel, table, _("Final score"), ""),
        (_par(duel, table, names[0]) if table.value is not None else _together(duel, table))
        if played
        else None,
        *(_account(duel, table, seat, names[seat]) for seat in (0, 1)),
        "-# " + _("In brackets: an equilibrium's shares.") if played else None,
        [button(_("Rematch"), cards.REMATCH(duel.id), "primary") if duel.has_both else None],
        colour=NEUTRAL if duel.winner is None else WON,
    )


def _picture(duel: Duel, table: TableGame, above: str, below: str) -> Part:
    board = Board(
        cards.seats(), duel.hands, above, below, duel.outcome, is_final=bool(duel.ended_at)
    )
    return board_part(TableScreen(table), board)


def _seat(duel: Duel, table: TableGame, seat: int) -> str:
    """Who sits where. Sides with the same options need no name, and may be called "You"."""
    words, name = TableScreen(table), cards.name_of(duel.sides[seat])
    if words.option_names(0) == words.option_names(1) and _("You") in map(words.side_name, (0, 1)):
        return f"{SEAT_EMOJI[seat]} {name}"
    return f"{SEAT_EMOJI[seat]} {name} · {plain(words.side_name(seat), _LONGEST_WORD)}"


def _par(duel: Duel, table: TableGame, name: str) -> str | None:
    par = len(duel.hands) * table.equilibrium_payoffs[0][0]
    if par == len(duel.hands) * table.equilibrium_payoffs[0][1]:
        return None
    sentence = N_("**Par** for {name} was {par}: what equilibrium play averages. Beating it wins.")
    return _(sentence, name=name, par=amount(par, table.matrix))


def _together(duel: Duel, table: TableGame) -> str:
    words, count = TableScreen(table), len(duel.hands)
    cells = product(range(len(words.option_names(0))), range(len(words.option_names(1))))
    move, throw = max(cells, key=lambda at: sum(table.cells[at[0]][at[1]]))
    best = sum(table.cells[move][throw])
    sentence = N_("This game has no winner. {move} with {throw} every round would make **{best}**.")
    if sum(totals(table, duel.hands)) == count * best:
        sentence = N_("This game has no winner, and no pair could have earned more.")
    pairs = [
        "{} / {}".format(*(amount(count * each, table.matrix) for each in pair))
        for pair in table.equilibrium_payoffs
    ]
    if len(pairs) > _MOST_EQUILIBRIA:
        pairs[_MOST_EQUILIBRIA:] = [_("other amounts")]
    return lines(
        _(
            sentence,
            move=plain(words.option_names(0)[move], _LONGEST_WORD),
            throw=plain(words.option_names(1)[throw], _LONGEST_WORD),
            best=amount(count * best, table.matrix),
        ),
        _("**Equilibrium play** earns {payoffs}.", payoffs=listed(pairs, "or")),
    )


def _account(duel: Duel, table: TableGame, seat: int, name: str) -> str:
    seen, own, other = (table, table.swapped)[seat], duel.sides[seat], duel.sides[1 - seat]
    if not own.moves:
        return f"{SEAT_EMOJI[seat]} {name}"
    sight = View(seen.matrix, seen.side)
    earned = _(
        "{name} earned **{total}**, with regret {regret}.",
        name=name,
        total=amount(totals(table, duel.hands)[seat], table.matrix),
        regret=amount(exact_regret_of_moves(own.moves, other.moves, sight).amount, table.matrix),
    )
    rows = zip(
        TableScreen(seen).option_names(0),
        sight.even_mix(own.moves),
        seen.equilibrium[0],
        strict=True,
    )
    shares = (
        f"{plain(option, _LONGEST_WORD)} {percent(share)} ({percent(float(aim))})"
        for option, share, aim in rows
    )
    return lines(f"{SEAT_EMOJI[seat]} {earned}", *(f"-# {each}" for each in shares))
