"""A duel's one public card, from the challenge to the result."""

from datetime import timedelta
from functools import partial

from bot.chat.actions import Action
from bot.chat.cards import WON, Button, Card, Part, button, lines, plain, timestamp
from bot.chat.links import PLAY
from bot.core.luck import FEWEST_FOR_A_MIX
from bot.core.rps import MOVES, best_moves, earnings, even_mix, exploitability, move_counts
from bot.features.duels import rules
from bot.features.duels.rules import Side, Status
from bot.features.duels.service.ratings import Aftermath, Rating
from bot.features.duels.tables import Duel
from bot.i18n import N_, _, chance, listed, number, signed
from bot.screens.pictures.board import Board, Seat
from bot.screens.rounds import SEAT_EMOJI, board_part, move_buttons
from bot.screens.rps import RpsScreen
from bot.screens.words.moves import MOVE_EMOJI, move_name

ACCEPT = Action[int]("duel-accept")
DECLINE = Action[int]("duel-decline")
THROW = Action[int, int, int]("duel-throw")
REMATCH = Action[int]("duel-rematch")
ALLOW = Action[bool]("duel-allow")
# Offered only in answer to `/duel`, since a button would get round a restriction on the command.
OPEN_CHALLENGE = Action[int]("duel-open")

MINUTES_TO_THROW = rules.TIME_TO_THROW // timedelta(minutes=1)

# Translators: a point in the score, with an arrow towards whoever won it.
_ROUND_RESULTS = {1: N_("◀ Point"), 0: N_("Tie"), -1: N_("Point ▶")}
_CALLED_OFF: dict[str, str] = {
    Status.DECLINED: N_("The challenge was declined. {command} starts another."),
    Status.WITHDRAWN: N_("The challenge was withdrawn. {command} starts another."),
    Status.EXPIRED: N_("The challenge was not accepted in time. {command} starts another."),
    Status.VOID: N_("The duel was abandoned, so it counts for no one. {command} starts another."),
}


def challenge_card(duel: Duel, *, ping: bool = False) -> Card:
    """Only a card that pings has a mention, since onlookers see a silent one as no name."""
    challenger, rival = duel.sides
    sentence = N_("{name} challenges anyone at rock-paper-scissors.")
    if rival.player_id:
        sentence = N_("{name} challenges {rival} at rock-paper-scissors.")
    whom = f"<@{rival.player_id}>" if ping else name_of(rival)
    return Card(
        lines(
            "### " + _("Duel: first to {wins}", wins=duel.wins),
            _(sentence, name=name_of(challenger), rival=whom),
        ),
        *answers(duel),
    )


def answers(duel: Duel) -> tuple[Part, Part]:
    """The buttons go last, so a second tap on Accept hits the next card's small print."""
    assert duel.due_at is not None
    when = timestamp(duel.due_at, "R")
    return (
        "-# " + _("Expires {when}. The challenger can withdraw with Decline.", when=when),
        [button(_("Accept"), ACCEPT(duel.id), "primary"), button(_("Decline"), DECLINE(duel.id))],
    )


def round_card(duel: Duel) -> Card:
    last = duel.results[-1] if duel.results else 0
    rows = ["### " + _("Round {round} · first to {wins}", round=duel.next_round, wins=duel.wins)]
    for emoji, side in zip(SEAT_EMOJI, duel.sides, strict=True):
        state = "✅ " + _("Has thrown") if side.has_thrown else "⏳ " + _("To throw")
        rows += [f"{emoji} {name_of(side)}", f"-# {state}"]
    rule = _(
        "Throws are final, and hidden until both are in. Throw within {time} minutes, or forfeit.",
        time=MINUTES_TO_THROW,
    )
    above = _("Round {number}", number=len(duel.results) or 1)
    below = _(_ROUND_RESULTS[last]) if duel.results else _("Throw!")
    return Card(
        lines(*rows),
        _picture(duel, above, below, last),
        _last_round(duel) or "👇 " + _("Both of you, pick a throw."),
        move_buttons(RpsScreen(), 0, partial(THROW, duel.id, duel.next_round)),
        f"-# {rule}",
    )


def result_card(duel: Duel, after: Aftermath) -> Card:
    assert duel.winner is not None
    winner, loser = order = duel.winner, 1 - duel.winner
    names = names_shown(duel, after)
    won, lost = duel.scores[winner], duel.scores[loser]
    forfeited = duel.status == Status.FORFEITED
    title = N_("Duel won by forfeit at {score}") if forfeited else N_("Duel won {score}")
    record = after.head_to_head and "–".join(str(after.head_to_head[side]) for side in order)
    return Card(
        lines(
            "### " + _(title, score=f"{won}–{lost}"),
            "🏆 " + _("{winner} beat {loser}", winner=names[winner], loser=names[loser]),
        ),
        _picture(duel, _("Final score"), _("Forfeit") if forfeited else "", duel.outcome),
        "-# " + " · ".join(map("{} {}".format, SEAT_EMOJI, names)),
        None if forfeited else _luck(won, lost),
        lines(*(_gave_away(names[side], duel.sides[side]) for side in order)),
        record and _("**Head to head:** {record} in duels", record=record),
        lines(*(_rating(names[side], after.ratings[side]) for side in order))
        if duel.rated
        else "-# " + _why_unrated(duel),
        [button(_("Rematch"), REMATCH(duel.id), "primary") if duel.has_both else _play_the_bot()],
        colour=WON,
    )


def called_off_card(duel: Duel) -> Card:
    return Card(
        _(_CALLED_OFF[duel.status], command="`/play`" if duel.game else "`/duel`"),
        [_play_the_bot()],
    )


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
    news = N_("You have one open already, first to {wins}. Finish it to start another.")
    if duel.status == Status.OFFERED:
        news = N_("You have one open already, first to {wins}. Decline it to start another.")
    if duel.game:
        news = N_("You have another game open already. Finish or decline it to start this one.")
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


def seats() -> tuple[Seat, Seat]:
    return Seat(_("Challenger"), "you"), Seat(_("Rival"), "rival")


def names_shown(duel: Duel, after: Aftermath) -> list[str]:
    hidden = zip(duel.sides, after.hidden, strict=True)
    return [_("Anonymous") if is_hidden else name_of(side) for side, is_hidden in hidden]


def _picture(duel: Duel, above: str, below: str, outcome: int) -> Part:
    return board_part(RpsScreen(), Board(seats(), duel.hands, above, below, outcome))


def _play_the_bot() -> Button:
    return button(_("Play the bot"), PLAY(""), "primary")


def name_of(side: Side) -> str:
    if side.player_id is None:
        return _("a former player")
    # A challenge stored by 1.0.0 has no name for its rival.
    return plain(side.name) if side.name else f"<@{side.player_id}>"


def _last_round(duel: Duel) -> str | None:
    if not duel.results:
        return None
    moves = [side.moves[-1] for side in duel.sides]
    return _(
        N_("Last: {left} vs {right}, {seat} won")
        if duel.results[-1]
        else N_("Last: {left} vs {right}, a tie"),
        left=MOVE_EMOJI[moves[0]],
        right=MOVE_EMOJI[moves[1]],
        seat=SEAT_EMOJI[duel.results[-1] < 0],
    )


def _luck(won: int, lost: int) -> str:
    if won - lost == 1:
        return _("**Luck:** a margin of one is no sign of skill.")
    sentence = N_("**Luck:** two random players end at least this far apart in {odds} of duels.")
    return _(sentence, odds=chance(rules.chance_of_margin(won, lost)))


def _gave_away(name: str, side: Side) -> str | None:
    if len(side.moves) < len(MOVES):
        return None
    loss = exploitability(even_mix(side.moves))
    is_a_mix = len(side.moves) >= FEWEST_FOR_A_MIX
    if not loss:
        return _("{name} threw an even mix, giving nothing away.", name=name) if is_a_mix else None
    earned = earnings(move_counts(side.moves))
    hindsight = _(
        "Always throwing {moves} would have scored {score} against {name}.",
        moves=listed(map(move_name, best_moves(earned)), "or"),
        score=signed(max(earned)),
        name=name,
    )
    verdict = _("{name} gave away {loss} a round.", name=name, loss=number(loss, 2))
    return lines(verdict if is_a_mix else None, f"-# {hindsight}")


def _rating(name: str, rating: Rating | None) -> str | None:
    if rating and rating.provisional:
        return "-# " + _("{name} is rated {rating} (provisional)", name=name, rating=rating.value)
    return rating and "-# " + _("{name} is rated {rating}", name=name, rating=rating.value)


def _why_unrated(duel: Duel) -> str:
    fewest, most = rules.FEWEST_RATED_WINS, rules.RATED_DUELS_A_PAIR
    if duel.guild_id is None:
        return _("Unrated, because ratings are kept only in servers.")
    if duel.wins < fewest:
        return _("Unrated, because a rated duel is to {fewest} or more.", fewest=fewest)
    if not duel.results:
        return _("Unrated, because no round was played.")
    return _("Unrated, because only a pair's first {most} duels of a season count.", most=most)
