"""A duel's public card, from the challenge to the result, and the private notices around it."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from itertools import compress

from bot.chat.actions import Action
from bot.chat.cards import NEUTRAL, WON, Button, Card, Part, button, lines, plain, timestamp
from bot.chat.links import PLAY
from bot.core.engine import PLAYER, outcome
from bot.core.rounds import Turn
from bot.core.rps import ROUNDS
from bot.core.table_game import TableGame
from bot.core.tree_game import TreeGame
from bot.features.duels import rules
from bot.features.duels.rules import Side, Status
from bot.features.duels.service.ratings import Rating, Standings
from bot.features.duels.tables import Duel
from bot.i18n import N_, _
from bot.screens.lookup import screen_for, tree_screen
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.names import drawn_name
from bot.screens.rounds import SEAT_EMOJI, board_part, move_buttons
from bot.screens.screen import Screen
from bot.screens.words.amounts import amount

ACCEPT = Action[int]("duel-accept")
DECLINE = Action[int]("duel-decline")
PICK = Action[int, int, int]("duel-throw")
"""Takes the duel, the round and the option. Both players use the same buttons."""
PICK_FOR_SEAT = Action[int, int, int, int]("duel-pick")
"""Takes the duel, the round, the seat and the option. Each player has their own row of buttons."""
OPEN_HAND = Action[int]("duel-hand")
"""On a tree, sends the player a card of their own."""
PICK_IN_HAND = Action[int, int, int]("duel-turn")
"""Takes the duel, the player's step and the option."""
SHOW_TREE = Action[int]("duel-tree")
REMATCH = Action[int]("duel-rematch")
ALLOW = Action[bool]("duel-allow")
# Only `/duel` offers this. Anywhere else, it would bypass a server's restriction on the command.
OPEN_CHALLENGE = Action[int]("duel-open")

_MINUTES_TO_PICK = rules.TIME_TO_PICK // timedelta(minutes=1)
_LONGEST_TITLE, _LONGEST_ROLE = 60, 24

# Translators: a point in the score, with an arrow towards whoever won it.
_POINTS = {1: N_("◀ Point"), 0: N_("Tie"), -1: N_("Point ▶")}
_CALLED_OFF: dict[str, str] = {
    Status.DECLINED: N_("The challenge was declined. {command} starts another."),
    Status.WITHDRAWN: N_("The challenge was withdrawn. {command} starts another."),
    Status.EXPIRED: N_("The challenge was not accepted in time. {command} starts another."),
    Status.VOID: N_("The duel was abandoned, so it counts for no one. {command} starts another."),
}


def challenge_card(duel: Duel, standings: Standings, *, ping: bool = False) -> Card:
    """The rival is mentioned only with `ping`, because a silent mention may show no name."""
    duel = _masked(duel, standings.hidden)
    assert duel.due_at is not None
    screen, (challenger, rival) = screen_for(duel.terms.game), duel.sides
    heading = N_("Duel: first to {wins}") if duel.wins else N_("Duel: {rounds} rounds, unrated")
    invitation = N_("{name} challenges anyone.")
    if rival.player_id:
        invitation = N_("{name} challenges {rival}.")
    whom = f"<@{rival.player_id}>" if ping else _name(rival)
    expiry = N_("Expires {when}. The challenger can call it off with **Decline**.")
    return Card(
        lines(
            "### " + _(heading, wins=duel.wins, rounds=ROUNDS),
            _(invitation, name=_name(challenger), rival=whom),
            _title(screen),
        ),
        _board(duel, standings.hidden, "", _("Ready?")),
        _head_to_head(duel, standings),
        lines(*(_seat(duel, screen, seat) for seat in (0, 1) if screen.role(seat))),
        "-# " + _(expiry, when=timestamp(duel.due_at, "R")),
        # These go last, so that a second tap on Accept hits the round card's small print.
        [button(_("Accept"), ACCEPT(duel.id), "primary"), button(_("Decline"), DECLINE(duel.id))],
    )


def round_card(duel: Duel, hidden: Sequence[bool]) -> Card:
    duel = _masked(duel, hidden)
    game, hands, number = duel.terms.game, duel.hands, duel.next_round
    screen, last = screen_for(game), outcome(game, hands[-1:])
    heading = _("Round {number} of {rounds}", number=number, rounds=ROUNDS)
    if duel.wins:
        heading = _("Round {round} · first to {wins}", round=number, wins=duel.wins)
    call, news = screen.call(hands[-1]) if hands else _("Pick!"), "👇 " + _("Both of you, pick.")
    if hands and duel.wins:
        sentence = N_("Last: {result}, {seat} won") if last else N_("Last: {result}, a tie")
        call = _(_POINTS[last])
        news = _(sentence, result=screen.recap(hands[-1]), seat=SEAT_EMOJI[last < 0])
    if duel.turns:
        return Card(
            lines(f"### {heading}", _title(screen)),
            _board(duel, hidden, "", call if hands else "", last),
            lines(*(_seat(duel, screen, seat) for seat in (0, 1))),
            [button(_("Open my hand"), OPEN_HAND(duel.id), "primary")],
            "-# " + _("You each play on a private card.") + f" {_deadline(duel)}",
        )
    secrecy = _("Picks are final, and hidden until both are in.")
    return Card(
        lines(f"### {heading}", _title(screen)),
        _board(duel, hidden, _("Round {number}", number=len(hands) or 1), call, last),
        news,
        *_choices(duel, screen),
        f"-# {secrecy} {_deadline(duel)}",
    )


def hand_card(duel: Duel, seat: int, hidden: Sequence[bool]) -> Card:
    """One player's private card on a tree. They take its left seat."""
    game, hands, turns = duel.terms.game, duel.hands, duel.turns
    assert isinstance(game, TreeGame)
    assert turns
    assert turns.under_way is not None
    game = game.swapped if seat else game
    screen = tree_screen(game, Turn.of(game, turns.under_way, PLAYER))
    other = drawn_name(None if hidden[1 - seat] else duel.sides[1 - seat].name, _("Rival"))
    seats = Seat(_("You"), "you"), Seat(other, "rival")
    call = screen.call(hands[-1]) if hands else ""
    moves = move_buttons(screen, PLAYER, partial(PICK_IN_HAND, duel.id, duel.next_step(seat)))
    heading = _("Round {number} of {rounds}", number=duel.next_round, rounds=ROUNDS)
    return Card(
        lines(
            f"### {heading}",
            _title(screen),
            "-# " + _("Side: {side}", side=plain(screen.role(PLAYER), 20)),
        ),
        board_part(screen, Board(seats, hands, "", call, outcome(game, hands[-1:]))),
        screen.round_line(hands[-1] if hands else None),
        # A waiting card is redrawn by itself, unless the bot has restarted. No step is numbered 0.
        moves or [button(_("Refresh"), PICK_IN_HAND(duel.id, 0, 0))],
        lines(screen.rules and f"-# {screen.rules}", f"-# {_deadline(duel)}"),
        [None if game.is_poker else button(_("Tree"), SHOW_TREE(duel.id))],
    )


def result_card(duel: Duel, standings: Standings) -> Card:
    screen, hands = screen_for(duel.terms.game), duel.hands
    names = [_name(side) for side in _masked(duel, standings.hidden).sides]
    below = _("Forfeit") if duel.status == Status.FORFEITED else ""
    return Card(
        lines(_verdict(duel, names), _title(screen)),
        _board(duel, standings.hidden, _("Final score"), below, duel.outcome),
        "-# " + " · ".join(map("{} {}".format, SEAT_EMOJI, names)),
        _head_to_head(duel, standings._replace(earlier=[])),
        *(screen.account(hands, names) if hands else ()),
        _ratings(duel, standings, names),
        [button(_("Rematch"), REMATCH(duel.id), "primary") if duel.has_both else _play_the_bot()],
        colour=NEUTRAL if duel.winner is None else WON,
    )


def called_off_card(duel: Duel) -> Card:
    command = "`/duel`" if duel.wins else "`/play`"
    return Card(_(_CALLED_OFF[duel.status], command=command), [_play_the_bot()])


def moved_card() -> Card:
    return Card("-# " + _("This duel has moved to a newer card."))


def private_copy(duel: Duel, card: Card) -> Card:
    if duel.status not in rules.UNDER_WAY:
        return card
    note = "-# " + _("This copy changes only when you press it.")
    where = "-# " + _("The card that you both see is in {place}.", place=f"<#{duel.channel_id}>")
    return Card(*card.parts, lines(note, where if duel.channel_id else None))


def no_rival_card(wins: int, *, is_bot: bool) -> Card:
    return Card(
        _("Bots do not take duels, but you can still have a game.")
        if is_bot
        else _("You cannot duel yourself, but you can still have a game."),
        [_play_the_bot(), button(_("Challenge anyone"), OPEN_CHALLENGE(wins))],
    )


def already_open_card(duel: Duel) -> Card:
    if not duel.wins:
        news = N_("You have another game open already. Finish or decline it to start this one.")
    elif duel.status == Status.OFFERED:
        news = N_("You have one open already, first to {wins}. Decline it to start another.")
    else:
        news = N_("You have one open already, first to {wins}. Finish it to start another.")
    return Card(_(news, wins=duel.wins))


def opt_out_card() -> Card:
    return Card(_("Rather not be challenged?"), [button(_("Turn challenges off"), ALLOW(False))])


def allowed_card(allowed: bool) -> Card:
    if allowed:
        return Card(
            _("People can challenge you."), [button(_("Turn challenges off"), ALLOW(False))]
        )
    return Card(
        _("No one can challenge you now. `/duel challenges:True` undoes that."),
        [button(_("Turn challenges on"), ALLOW(True))],
    )


def _deadline(duel: Duel) -> str:
    if duel.terms.game.value is None:
        return _("Pick within {time} minutes, or the game stops.", time=_MINUTES_TO_PICK)
    return _("Pick within {time} minutes, or you lose.", time=_MINUTES_TO_PICK)


def _title(screen: Screen) -> str:
    return f"-# {plain(screen.title, _LONGEST_TITLE)}"


def _board(duel: Duel, hidden: Sequence[bool], above: str, below: str, ringed: int = 0) -> Part:
    left, right = (
        drawn_name(None if is_hidden else side.name, key)
        for side, is_hidden, key in zip(
            duel.sides, hidden, (_("Challenger"), _("Rival")), strict=True
        )
    )
    seats = Seat(left, "you"), Seat(right, "rival")
    board = Board(seats, duel.hands, above, below, ringed, is_final=bool(duel.ended_at))
    return board_part(screen_for(duel.terms.game), board)


def _masked(duel: Duel, hidden: Sequence[bool]) -> Duel:
    """A copy in which hidden players are called Anonymous."""
    stored = {column.name: getattr(duel, column.name) for column in Duel.__table__.c}
    names = {f"{side}_name": _("Anonymous") for side in compress(rules.SIDES, hidden)}
    return Duel(**stored | names)


def _name(side: Side) -> str:
    if side.player_id is None:
        return _("a former player")
    # A challenge stored by 1.0.0 has no name for its rival.
    return plain(side.name) if side.name else f"<@{side.player_id}>"


def _seat(duel: Duel, screen: Screen, seat: int) -> str:
    player, role = f"{SEAT_EMOJI[seat]} {_name(duel.sides[seat])}", screen.role(seat)
    return f"{player} · {plain(role, _LONGEST_ROLE)}" if role else player


def _last_pick(duel: Duel, screen: Screen, seat: int) -> str:
    """A player's last option, and what it paid. A sport's board shows its outcome instead."""
    game, hands = duel.terms.game, duel.hands
    if not hands:
        return _("Last: {result}", result="–")
    assert isinstance(game, TableGame)
    option = screen.option_symbols(seat)[hands[-1][seat]]
    paid = amount(game.payoffs(hands[-1])[seat], game.matrix, plus=True)
    return _("Last: {result}", result=option if game.sport else f"{option} ({paid})")


def _choices(duel: Duel, screen: Screen) -> list[Part]:
    """Who has picked, and the buttons. If the players' options differ, each gets a row."""
    states = [
        lines(
            _seat(duel, screen, seat),
            None if duel.wins else "-# " + _last_pick(duel, screen, seat),
            "-# ✅ " + _("Has picked") if side.has_picked else "-# ⏳ " + _("Still choosing"),
        )
        for seat, side in enumerate(duel.sides)
    ]
    if screen.option_names(0) == screen.option_names(1):
        return [lines(*states), move_buttons(screen, 0, partial(PICK, duel.id, duel.next_round))]
    parts: list[Part] = []
    for seat, state in enumerate(states):
        pick = partial(PICK_FOR_SEAT, duel.id, duel.next_round, seat)
        parts += [state, move_buttons(screen, seat, pick)]
    return parts


def _verdict(duel: Duel, names: list[str]) -> str:
    if duel.winner is None:
        if duel.terms.game.value is not None:
            return "### " + _("Duel drawn")
        stopped = duel.status == Status.STOPPED
        heading = N_("Stopped in round {number}") if stopped else N_("Duel finished")
        return lines("### " + _(heading, number=duel.next_round), _("This game has no winner."))
    winner, loser = duel.winner, 1 - duel.winner
    if duel.status == Status.FORFEITED:
        heading = N_("Duel won by forfeit at {score}") if duel.wins else N_("Duel won by forfeit")
    else:
        heading = N_("Duel won {score}") if duel.wins else N_("Duel won")
    won = duel.terms.rounds_won(duel.hands)
    return lines(
        "### " + _(heading, score=f"{won[winner]}–{won[loser]}"),
        "🏆 " + _("{winner} beat {loser}", winner=names[winner], loser=names[loser]),
    )


def _head_to_head(duel: Duel, standings: Standings) -> str | None:
    """The duels that each has won, and the latest few before this one."""
    if not standings.head_to_head or not any(standings.head_to_head):
        return None
    left, right = map(_name, duel.sides)

    def line(earlier: Duel) -> str:
        assert earlier.winner is not None
        assert earlier.ended_at is not None
        won = earlier.terms.rounds_won(earlier.hands)
        name = left if earlier.sides[earlier.winner].player_id == duel.challenger_id else right
        words = (
            N_("{name} won {score}")
            if earlier.status == Status.WON
            else N_("{name} won by forfeit")
        )
        result = _(words, name=name, score=f"{max(won)}–{min(won)}")
        return f"-# {result} · {timestamp(earlier.ended_at, 'R')}"

    record = "{} **{}–{}** {}".format(left, *standings.head_to_head, right)
    return lines("⚔️ " + _("Head to head: {record}", record=record), *map(line, standings.earlier))


def _ratings(duel: Duel, standings: Standings, names: list[str]) -> str:
    order = (1, 0) if duel.winner else (0, 1)
    ratings = lines(*(_rating(names[seat], standings.ratings[seat]) for seat in order))
    return ratings if duel.rated else "-# " + _why_unrated(duel)


def _rating(name: str, rating: Rating | None) -> str | None:
    if rating and rating.provisional:
        return "-# " + _("{name} is rated {rating} so far", name=name, rating=rating.value)
    return rating and "-# " + _("{name} is rated {rating}", name=name, rating=rating.value)


def _why_unrated(duel: Duel) -> str:
    fewest, most = rules.FEWEST_RATED_WINS, rules.RATED_DUELS_A_PAIR
    if not duel.wins:
        return _("Unrated, because only `/duel` has ratings.")
    if duel.guild_id is None:
        return _("Unrated, because ratings are kept only in servers.")
    if duel.wins < fewest:
        return _("Unrated. Play first to {fewest} or more to get a rating.", fewest=fewest)
    if not duel.hands:
        return _("Unrated, because no round was played.")
    return _("Unrated: you two have had your {most} rated duels this season.", most=most)


def _play_the_bot() -> Button:
    return button(_("Play the bot"), PLAY(""), "primary")
