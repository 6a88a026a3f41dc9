"""The cards of a game on a table: its aim, the guess at a mystery partner, and its result."""

from fractions import Fraction

from bot.chat.actions import Action
from bot.chat.cards import (
    Card,
    Part,
    Row,
    button,
    lines,
    menu,
    plain,
    timestamp,
)
from bot.chat.links import PLAY_PRESET, PLAY_TABLE, VERIFY
from bot.core.engine import PLAYER
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import DEFAULT_SIDES
from bot.core.games.view import View
from bot.core.groups.seated import SeatedGame
from bot.core.opponents.catalog import MYSTERY, PARTNERS, TABLE_OPPONENTS, opponents_for
from bot.core.regret import Regret, exact_regret, exact_regret_of_moves
from bot.core.rps import ROUNDS
from bot.core.table_game import TableGame
from bot.core.tree_game import TreeGame
from bot.features.play.cards.parts import (
    board,
    opponents_menu,
    players_line,
    rematch_button,
    require_game,
)
from bot.features.play.cards.rps_review import WHY
from bot.features.play.rules import partners_that_fit
from bot.i18n import N_, _, ngettext
from bot.screens import accounts, rounds
from bot.screens.groups.seated import SeatedScreen
from bot.screens.lookup import tree_screen
from bot.screens.table import TableScreen
from bot.screens.tree import TreeScreen
from bot.screens.words.amounts import average
from bot.services.matches import Match, Status
from bot.services.secrecy import is_secret

GUESS = Action[int]("table-guess")
SAME_TABLE = Action[int, int]("same-table")
"""Play the table or tree and the opponent of the game with this id, taking this side."""
SHARE = Action[int]("table-share")

MYSTERY_DESCRIPTION = N_("One of four partners. At the end, you guess which")

_HEADINGS = {
    1: N_("Won: {total}, par {par}"),
    0: N_("Drawn: {total}, exactly par"),
    -1: N_("Lost: {total}, par {par}"),
}


def table_of(match: Match) -> TableGame:
    return require_game(match, TableGame)


def aim(match: Match) -> str:
    """The lines under the players' names while the game is open."""
    words = [_("Earn all you can")]
    if match.opponent == MYSTERY:
        words = [_("At the end, guess who it is")]
    elif match.game.value is not None:
        words = [_("To win, score over {par}", par=_screen(match).par(ROUNDS))]
    if count := match.rounds_before:
        words.append(ngettext("It recalls {count} round", "It recalls {count} rounds", count))
    return lines(_subtitle(match), "-# " + " · ".join(words))


def result_card(match: Match, player: str, *, own: bool = True, dated: bool = False) -> Card:
    """`own` is false where the reader is not the player. `dated` adds when it was played."""
    if own and is_secret(match):
        return _question_card(match, player)
    table = table_of(match)
    regrets = [each.amount for each in _both_regrets(match)]
    quiet: Row = [
        button(_("Why?"), WHY(match.id)),
        button(_("Share"), SHARE(match.id))
        if own and match.private
        else button(_("Verify"), VERIFY(match.id)),
    ]
    return Card(
        lines(top(match, player), f"-# {timestamp(match.started_at)}" if dated else None),
        board(match, own=own),
        _earnings(match),
        accounts.mixes(
            table, accounts.mix(table, PLAYER, [each.player_move for each in match.rounds])
        ),
        accounts.regrets(table, regrets, (player, rounds.opponent_title(match.opponent))),
        next_steps(match, own=own, may_swap=table.matrix.payoffs(0) != table.matrix.payoffs(1)),
        quiet,
        opponents_menu(match, opponents(table)) if own else None,
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def next_steps(match: Match, *, own: bool, may_swap: bool) -> Row:
    side = _screen(match).game.side
    if not own:
        return [button(_("Play it yourself"), SAME_TABLE(match.id, side), "primary")]
    swap = button(_("Swap sides"), SAME_TABLE(match.id, 1 - side))
    return [rematch_button(match), swap if may_swap else None]


def shared_card(match: Match, player: str, preset: str, embedded: Part) -> Card:
    """`embedded` holds the table, unless it is a preset."""
    return Card(
        top(match, player),
        board(match, own=False),
        embedded,
        [button(_("Play it yourself"), PLAY_PRESET(preset) if preset else PLAY_TABLE(), "primary")],
        colour=rounds.RESULT_COLOURS[match.outcome],
    )


def _question_card(match: Match, player: str) -> Card:
    suspects = [(name, _(each.title), _(each.table_description)) for name, each in PARTNERS.items()]
    return Card(
        lines("### " + _("Who was your partner?"), players_line(match, player), _subtitle(match)),
        board(match),
        lines(*(f"**{title}:** {description}" for __, title, description in suspects)),
        menu(_("Take your one guess"), GUESS(match.id), suspects),
    )


def top(match: Match, player: str) -> str:
    mine, theirs = _screen(match).scores(match.hands)
    heading = _("Earned {mine}, to its {theirs}", mine=mine, theirs=theirs)
    if match.status is Status.GIVEN_UP:
        heading = _("Gave up after round {number}", number=len(match.rounds))
    elif match.game.value is not None:
        heading = _(
            _HEADINGS[match.outcome],
            total=mine,
            par=_screen(match).par(len(match.rounds)),
        )
    return lines(f"### {heading}", players_line(match, player), _subtitle(match), _reveal(match))


def _reveal(match: Match) -> str | None:
    if match.opponent != MYSTERY or is_secret(match):
        return None
    partner, guess = match.settings["partner"], match.settings["guess"]
    sentence = N_("❌ **It was {partner}**, not {guess}.")
    if guess == partner:
        sentence = N_("✅ **Named it: {partner}.**")
    elif guess in partners_that_fit(table_of(match), match.rounds):
        sentence = N_(
            "🤝 **It was {partner}**, but {guess} would have played these rounds just the same. "
            "Next time, try both options and see what follows."
        )
    return _(sentence, partner=_(PARTNERS[partner].title), guess=_(PARTNERS[guess].title))


def _earnings(match: Match) -> str:
    table = table_of(match)
    if table.value is None:
        return accounts.together(table, match.hands)
    return _(
        "**{average} a round.** Par is the score to beat: perfect play averages at "
        "least {value} a round.",
        value=average(table.value, table.matrix),
        average=average(match.totals[0] / len(match.rounds), table.matrix),
    )


def _both_regrets(match: Match) -> tuple[Regret[Fraction], Regret[Fraction]]:
    table, played = table_of(match), match.rounds
    moves = [each.player_move for each in played]
    faced = [each.opponent_move for each in played]
    return (
        exact_regret_of_moves(moves, faced, View(table.matrix, table.side)),
        exact_regret([each.mix for each in played], moves, View(table.matrix, 1 - table.side)),
    )


def opponents(table: TableGame) -> list[tuple[str, str]]:
    mystery = [(MYSTERY, MYSTERY_DESCRIPTION)] if dilemma(table.matrix) else []
    names = opponents_for(table.matrix)
    return mystery + [(name, TABLE_OPPONENTS[name].table_description) for name in names]


def _screen(match: Match) -> TableScreen | TreeScreen | SeatedScreen:
    """Trees and group games share the heading and the next steps."""
    game = match.game
    if isinstance(game, SeatedGame):
        return SeatedScreen(game)
    return tree_screen(game) if isinstance(game, TreeGame) else TableScreen(table_of(match))


def _subtitle(match: Match) -> str:
    screen = _screen(match)
    role = screen.role(PLAYER)
    if isinstance(screen, TableScreen):
        sides = screen.game.matrix.sides
        role = None if sides == DEFAULT_SIDES or "You" in sides else role
    side = role and "-# " + _("Side: {side}", side=plain(role, 20))
    return lines(f"-# {plain(screen.title, 50)}", side)
