"""Paragraphs that sum up a finished game, against the bot or between two people."""

from collections.abc import Sequence
from fractions import Fraction

from bot.chat.cards import lines, plain
from bot.core.engine import Hand, totals
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.regret import exact_regret_of_moves
from bot.core.rps import MOVES, best_moves, earnings, even_mix, exploitability, move_counts
from bot.core.table_game import Names, TableGame
from bot.i18n import N_, _, listed, number, percent, signed
from bot.screens.words.amounts import amount
from bot.screens.words.moves import move_name
from bot.screens.words.presets import in_language

_MOST_EQUILIBRIA = 4
_LONGEST_OPTION = 24


def of_two_people(game: TableGame, hands: Sequence[Hand], names: Sequence[str]) -> list[str]:
    """The paragraphs about a table that two people played, for at least one round."""
    moves = [[hand[seat] for hand in hands] for seat in (0, 1)]
    first, second = (amount(total, game.matrix) for total in totals(game, hands))
    earned = _(
        "{name} earned **{total}**, and {rival} earned **{rival_total}**.",
        name=names[0],
        total=first,
        rival=names[1],
        rival_total=second,
    )
    regret = [
        exact_regret_of_moves(moves[seat], moves[1 - seat], game.view(seat)) for seat in (0, 1)
    ]
    return [
        lines(earned, together(game, hands) if game.value is None else _par(game, hands, names[0])),
        mixes(game, *(f"-# {names[seat]}\n{mix(game, seat, moves[seat])}" for seat in (0, 1))),
        regrets(game, [each.amount for each in regret], names),
    ]


def together(game: TableGame, hands: Sequence[Hand]) -> str:
    """What both sides earned in all, beside the most that they could have and the equilibria."""
    count, total = len(hands), sum(totals(game, hands))
    first, second, best = game.best_together
    sentence = N_("**Together: {total}.** {move} with {throw} every round would have made {best}.")
    if total == count * best:
        sentence = N_("**Together: {total}**, the most that the two could earn.")
    pairs = [
        "\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}".join(
            amount(count * each, game.matrix) for each in pair
        )
        for pair in game.equilibrium_payoffs[:_MOST_EQUILIBRIA]
    ]
    if len(game.equilibrium_payoffs) > _MOST_EQUILIBRIA:
        pairs.append(_("other amounts"))
    return lines(
        _(
            sentence,
            total=amount(total, game.matrix),
            move=plain(_options(game, 0)[first]),
            throw=plain(_options(game, 1)[second]),
            best=amount(count * best, game.matrix),
        ),
        _("**In equilibrium:** {payoffs}.", payoffs=listed(pairs, "or")),
    )


def mixes(game: TableGame, *shown: str) -> str:
    """One or more results of `mix`, under a heading that explains them."""
    several = _("The equilibrium with most options in play")
    return lines(
        _("**How often each was picked**"),
        *shown,
        "-# " + _("In brackets: the equilibrium, where neither side gains by changing."),
        f"-# {several}" if len(game.equilibrium_payoffs) > 1 else None,
    )


def mix(game: TableGame, seat: int, moves: Sequence[int]) -> str:
    """How often a seat chose each option, and how often the equilibrium does."""
    played = game.view(seat).even_mix(moves)
    rows = zip(_options(game, seat), played, game.equilibrium[seat], strict=True)
    return "\n".join(
        f"{plain(name, _LONGEST_OPTION)}: **{percent(share)}** ({percent(float(aim))})"
        for name, share, aim in rows
    )


def regrets(game: TableGame, amounts: Sequence[Fraction], names: Sequence[str]) -> str:
    figures = _(
        "**Regret:** {mine} for {player}, {its} for {opponent}.",
        mine=amount(amounts[0], game.matrix),
        its=amount(amounts[1], game.matrix),
        player=names[0],
        opponent=names[1],
    )
    meaning = _("That is how much more the best single option would have earned.")
    return lines(figures, f"-# {meaning}")


def gave_away(name: str, moves: Sequence[int]) -> str | None:
    """What the best reply to a person's throws in rock-paper-scissors would have won."""
    if len(moves) < len(MOVES):
        return None
    loss = exploitability(even_mix(moves))
    is_a_mix = len(moves) >= FEWEST_FOR_A_MIX
    if not loss:
        return _("{name} threw an even mix, giving nothing away.", name=name) if is_a_mix else None
    earned = earnings(move_counts(moves))
    hindsight = _(
        "Always throwing {moves} would have scored {score} against {name}.",
        moves=listed(map(move_name, best_moves(earned)), "or"),
        score=signed(max(earned)),
        name=name,
    )
    verdict = _("{name} gave away {loss} a round.", name=name, loss=number(loss, 2))
    return lines(verdict if is_a_mix else None, f"-# {hindsight}")


def _par(game: TableGame, hands: Sequence[Hand], name: str) -> str | None:
    """The first seat's par. It is left out of a fair game, where the higher total wins."""
    own, other = game.equilibrium_payoffs[0]
    if own == other:
        return None
    return _(
        "{name} needed more than **{par}** to win. That is par: what the best play averages.",
        name=name,
        par=amount(len(hands) * own, game.matrix),
    )


def _options(game: TableGame, seat: int) -> Names:
    return in_language(game.matrix).options(game.side_of(seat))
