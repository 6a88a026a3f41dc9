"""The card of a game on a table while it is played, and the parts that its result shares."""

from functools import partial

from bot.chat import game_posts, rounds, table_rounds
from bot.chat.actions import Action
from bot.chat.cards import Button, Card, Part, Picture, button, lines, plain
from bot.chat.links import VERIFY
from bot.core.games.matrix_game import DEFAULT_SIDES
from bot.core.opponents.catalog import PARTNERS, TABLE_OPPONENTS
from bot.core.rps import ROUNDS
from bot.core.table_game import TableGame
from bot.i18n import N_, _, ngettext
from bot.screens.words.amounts import amount, share
from bot.services.matches import MYSTERY, Match, Status

THROW = Action[int, int, int]("table-throw")
LEAVE = Action[int, bool]("table-leave")
"""Give up this game. Unless true, only if that costs nothing: else it asks."""
KEEP_PLAYING = Action[int]("table-keep")
RESUME = Action[int]("table-resume")
AGAIN = Action[int, int, str]("table-again")
"""Start or resume a game on the table of the game with this id: the side, and the opponent."""
SWITCH = Action[int, bool, int, str, str]("table-switch")
"""The game to leave and whether as a loss, then the side, opponent and preset ("": on the card)."""

_GAME_RESULTS = {1: N_("Won"), 0: N_("Drawn"), -1: N_("Lost")}


def round_card(match: Match, player: str, *, giving_up: bool = False) -> Card:
    """`player` is their name, as markdown. `giving_up` asks if they are sure."""
    heading = rounds.heading(match)
    actions: list[Button | None] = [
        button(_("Verify"), VERIFY(match.id)),
        button(_("Give up"), LEAVE(match.id, False)),
    ]
    confirm = None
    if giving_up:
        heading = _("Give up, as a loss?") if table_of(match).has_winner else _("Give up?")
        confirm = button(_("Yes, give up"), LEAVE(match.id, True), "danger")
        actions = [button(_("Keep playing"), KEEP_PLAYING(match.id))]
    return Card(
        lines(f"### {heading}", players_lines(match, player), f"-# {_aim(match)}"),
        picture(match),
        # Rows wrap on a phone, so only a place this far from Give up is safe from a double tap.
        [confirm],
        _round_line(match),
        table_rounds.option_buttons(table_of(match), partial(THROW, match.id, match.next_round)),
        rounds.seal_line(match),
        actions,
    )


def clash_card(
    match: Match, wanted: TableGame, opponent: str, preset: str, kept: Part, *, stale: bool
) -> Card:
    """`match` is open. `kept` carries the wanted table, if it is no preset.

    See `switch_choices` for `stale`.
    """
    cost = _("Switching gives it up.") if match.rounds else _("Switching calls it off, at no cost.")
    if match.rounds and table_of(match).has_winner:
        cost = _("Switching gives it up, as a loss.")
    switch = SWITCH(match.id, bool(match.rounds), wanted.side, opponent, preset)
    return Card(
        lines(
            "### " + _("You have a game open"),
            _(
                "It is **{game}** against **{opponent}**, at round {number} of {rounds}.",
                game=title(table_of(match)),
                opponent=match.opponent_title,
                number=match.next_round,
                rounds=ROUNDS,
            ),
            cost,
        ),
        kept,
        *game_posts.switch_choices(match, RESUME(match.id), switch, stale=stale),
    )


def again(match: Match) -> str:
    return AGAIN(match.id, table_of(match).side, match.opponent)


def table_of(match: Match) -> TableGame:
    assert match.table, "Rock-paper-scissors has cards of its own"
    return match.table


def title(table: TableGame) -> str:
    return plain(table_rounds.words(table).title, 50)


def players_lines(match: Match, player: str) -> str:
    table = table_of(match)
    game = title(table)
    if table.game.sides != DEFAULT_SIDES and "You" not in table.game.sides:
        game += " · " + plain(table_rounds.words(table).sides[0], 20)
    players = _("**{player}** vs **{opponent}**", player=player, opponent=match.opponent_title)
    return lines(players, f"-# {game}")


def picture(match: Match, *, own: bool = True) -> Picture | str:
    table, played = table_of(match), match.rounds
    if match.is_open:
        above = _("Round {number}", number=len(played) or 1)
        below = table_rounds.call(table, match.payoffs[-1]) if played else _("Choose!")
        outcome = table.outcome(match.payoffs[-1][0], 1) if played else 0
    else:
        outcome, above, below = match.outcome, _("Final score"), _("No winner")
        if table.has_winner:
            # Translators: as in golf, the total to beat.
            above, below = _("Par {par}", par=par(match, len(played))), _(_GAME_RESULTS[outcome])
        if match.status is Status.GIVEN_UP:
            below = _("Gave up")
    you = rounds.Seat(_("You") if own else _("Player"), "you")
    it = rounds.Seat(match.opponent_title, match.opponent)
    if match.opponent == MYSTERY and not match.is_secret:
        partner = TABLE_OPPONENTS[match.settings["partner"]]
        it = rounds.Seat(_(partner.title), partner.name)
    return table_rounds.board(
        table,
        (you, it),
        [each.move for each in played],
        [each.throw for each in played],
        match.payoffs,
        above=above,
        below=below,
        outcome=outcome,
        # A partner leaves nothing to chance, so its odds would only repeat its moves.
        mixes=None if match.opponent in (MYSTERY, *PARTNERS) else [each.mix for each in played],
        scene=match.is_open,
        charts=match.charts,
    )


def par(match: Match, count: int) -> str:
    """The game's value to the player over `count` rounds."""
    return amount(count * table_of(match).worth[0][0], table_of(match).game)


def _aim(match: Match) -> str:
    if match.opponent == MYSTERY:
        return _("Test it, then name it")
    aim = _("Earn all you can")
    if table_of(match).has_winner:
        aim = _("Beat par: {par}", par=par(match, ROUNDS))
    if not match.rounds_before:
        return aim
    memory = ngettext("It recalls {count} round", "It recalls {count} rounds", match.rounds_before)
    return f"{aim} · {memory}"


def _round_line(match: Match) -> str:
    """The last round in one short line, which shows before the picture has loaded."""
    if not match.rounds:
        return "👇 " + _("Take your pick.")
    table, last = table_of(match), match.rounds[-1]
    if table.has_luck:
        mine, theirs = table.cells[last.move][last.throw]
        # Translators: {call} is "Goal!" or "Saved!", and {chance} how likely that was.
        return _(
            "**{call}** Odds {chance}",
            call=table_rounds.call(table, match.payoffs[-1]),
            chance=share(float(mine if match.payoffs[-1][0] else theirs)),
        )
    own, other = (amount(payoff, table.game) for payoff in match.payoffs[-1])
    return _("You **{mine}** · it **{theirs}**", mine=own, theirs=other)
