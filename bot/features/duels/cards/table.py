"""The card of a duel on any table."""

from functools import partial
from itertools import product

from bot.chat import table_rounds
from bot.chat.actions import Action
from bot.chat.cards import NEUTRAL, WON, Card, Part, button, lines, plain
from bot.chat.rounds import SEAT_EMOJI
from bot.core.games.view import View
from bot.core.regret import exact_regret_of_moves
from bot.core.rps import ROUNDS
from bot.core.table_game import TableGame, totals
from bot.features.duels import cards
from bot.features.duels.rules import Status, turned
from bot.features.duels.service.ratings import Aftermath
from bot.features.duels.tables import Duel
from bot.i18n import N_, _, listed, percent
from bot.screens.words.amounts import amount

PICK = Action[int, int, int, int]("duel-pick")
"""As `THROW`, from the row of one seat's options: the duel, the round, the seat and the option."""

_LONGEST_WORD = 24
_MOST_EQUILIBRIA = 3


def challenge_card(duel: Duel, table: TableGame, *, ping: bool = False) -> Card:
    challenger, rival = duel.sides
    words = table_rounds.words(table)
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
    words, payoffs = table_rounds.words(table), duel.payoffs
    states = [
        lines(
            _seat(duel, table, seat),
            "-# " + ("✅ " + _("Has picked") if side.has_thrown else "⏳ " + _("To pick")),
        )
        for seat, side in enumerate(duel.sides)
    ]
    choices: list[Part] = []
    if words.own == words.other:
        throw = partial(cards.THROW, duel.id, duel.next_round)
        choices = [lines(*states), table_rounds.option_buttons(table, throw)]
    else:
        for seat, seen in enumerate((table, turned(table))):
            pick = partial(PICK, duel.id, duel.next_round, seat)
            choices += [states[seat], table_rounds.option_buttons(seen, pick)]
    heading = _("Round {number} of {rounds}", number=duel.next_round, rounds=ROUNDS)
    above = _("Round {number}", number=len(payoffs) or 1)
    below = table_rounds.call(table, payoffs[-1]) if payoffs else _("Pick!")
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
    elif table.has_winner:
        heading = _("Drawn, exactly at par")
    else:
        heading = _("Together: {total}", total=amount(sum(totals(duel.payoffs)), table.game))
    played = bool(duel.payoffs)
    title = plain(table_rounds.words(table).title, 60)
    return Card(
        lines(f"### {heading}", "-# " + _("{game} · unrated", game=title)),
        _picture(duel, table, _("Final score"), ""),
        (_par(duel, table, names[0]) if table.has_winner else _together(duel, table))
        if played
        else None,
        *(_account(duel, table, seat, names[seat]) for seat in (0, 1)),
        "-# " + _("In brackets: an equilibrium's shares.") if played else None,
        [button(_("Rematch"), cards.REMATCH(duel.id), "primary") if duel.has_both else None],
        colour=NEUTRAL if duel.winner is None else WON,
    )


def _picture(duel: Duel, table: TableGame, above: str, below: str) -> Part:
    first, second = duel.sides
    return table_rounds.board(
        table,
        cards.seats(),
        first.moves,
        second.moves,
        duel.payoffs,
        above=above,
        below=below,
        outcome=duel.outcome,
        scene=duel.ended_at is None,
    )


def _seat(duel: Duel, table: TableGame, seat: int) -> str:
    """Who sits where. Sides with the same options need no name, and may be called "You"."""
    words, name = table_rounds.words(table), cards.name_of(duel.sides[seat])
    if words.own == words.other and _("You") in words.sides:
        return f"{SEAT_EMOJI[seat]} {name}"
    return f"{SEAT_EMOJI[seat]} {name} · {plain(words.sides[seat], _LONGEST_WORD)}"


def _par(duel: Duel, table: TableGame, name: str) -> str | None:
    par = len(duel.payoffs) * table.worth[0][0]
    if par == len(duel.payoffs) * table.worth[0][1]:
        return None
    sentence = N_("**Par** for {name} was {par}: what equilibrium play averages. Beating it wins.")
    return _(sentence, name=name, par=amount(par, table.game))


def _together(duel: Duel, table: TableGame) -> str:
    words, count = table_rounds.words(table), len(duel.payoffs)
    cells = product(range(len(words.own)), range(len(words.other)))
    move, throw = max(cells, key=lambda at: sum(table.cells[at[0]][at[1]]))
    best = sum(table.cells[move][throw])
    sentence = N_("This game has no winner. {move} with {throw} every round would make **{best}**.")
    if sum(totals(duel.payoffs)) == count * best:
        sentence = N_("This game has no winner, and no pair could have earned more.")
    pairs = [
        "{} / {}".format(*(amount(count * each, table.game) for each in pair))
        for pair in table.worth
    ]
    if len(pairs) > _MOST_EQUILIBRIA:
        pairs[_MOST_EQUILIBRIA:] = [_("other amounts")]
    return lines(
        _(
            sentence,
            move=plain(words.own[move], _LONGEST_WORD),
            throw=plain(words.other[throw], _LONGEST_WORD),
            best=amount(count * best, table.game),
        ),
        _("**Equilibrium play** earns {payoffs}.", payoffs=listed(pairs, "or")),
    )


def _account(duel: Duel, table: TableGame, seat: int, name: str) -> str:
    seen, own, other = (table, turned(table))[seat], duel.sides[seat], duel.sides[1 - seat]
    if not own.moves:
        return f"{SEAT_EMOJI[seat]} {name}"
    sight = View(seen.game, seen.side)
    earned = _(
        "{name} earned **{total}**, with regret {regret}.",
        name=name,
        total=amount(totals(duel.payoffs)[seat], table.game),
        regret=amount(exact_regret_of_moves(own.moves, other.moves, sight).amount, table.game),
    )
    rows = zip(
        table_rounds.words(seen).own, sight.even_mix(own.moves), seen.equilibrium[0], strict=True
    )
    shares = (
        f"{plain(option, _LONGEST_WORD)} {percent(share)} ({percent(float(aim))})"
        for option, share, aim in rows
    )
    return lines(f"{SEAT_EMOJI[seat]} {earned}", *(f"-# {each}" for each in shares))
