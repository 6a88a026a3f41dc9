"""A knockout's cards: the shared one, and each person's own."""

from functools import lru_cache

from bot.chat.cards import LOST, NEUTRAL, WON, Card, Picture, Portrait, lines
from bot.core.engine import PLAYER, Hand
from bot.features.live.cards import parts
from bot.features.live.pictures.tree import MOST_MATCHES, tree
from bot.features.live.pictures.wheel import slots, wheel
from bot.features.live.rules import bracket
from bot.features.live.rules.bracket import MOST_TIES, Bracket, BracketMatch, Ending, Stage
from bot.features.live.service.views import PrivateView, SharedView
from bot.features.live.tables import Event, EventStatus
from bot.i18n import N_, _, ngettext, number
from bot.screens.lookup import screen_for
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.names import drawn_name
from bot.screens.rounds import SEAT_EMOJI, board_part

_SCREEN = screen_for(bracket.GAME)
_STAGES = {1: N_("The final"), 2: N_("Semi-finals"), 4: N_("Quarter-finals")}
_ENDINGS = {
    Ending.TIES: N_("ahead when the ties ran out"),
    Ending.TOSS: N_("coin toss"),
    Ending.FORFEIT: N_("no-show"),
    Ending.BYE: N_("free pass"),
}
_ALL_LISTED, _SOME_LISTED = 8, 3

# Most redraws change only the count of picks. The key has the words, so it varies by language.
_wheel = lru_cache(maxsize=16)(wheel)


def lobby_card(shared: SharedView) -> Card:
    event, joined = shared.event, len(shared.people)
    draw = bracket.draw(joined) if joined > 1 else ((BracketMatch((joined or None, None)),),)
    png = _wheel(draw, _("Knockout"), number(joined), _("joined"))
    rules = _(
        "You have {seconds} seconds for each throw. Miss one and you are out. After {ties} ties, "
        "whoever leads wins the match, or else a coin toss decides. Everyone here sees your name "
        "and throws.",
        seconds=event.seconds,
        ties=MOST_TIES,
    )
    return Card(
        lines("## 🏆 " + _("Rock-paper-scissors knockout"), _first_to(event)),
        Picture(png, _("The bracket, growing as people join.")),
        "-# " + rules,
        parts.lobby_buttons(event),
        parts.controls(event),
        parts.joined_list(shared),
    )


def round_card(shared: SharedView) -> Card:
    event, stage = shared.event, bracket.from_json(shared.event.record)[-1]
    return Card(
        lines("## " + _stage(len(stage)), "-# " + _first_to(event)),
        _final(shared, stage[0]) if len(stage) == 1 else _bracket(shared),
        parts.clock(shared),
        *parts.play_prompt(shared),
        parts.controls(event),
        # This goes under the buttons, so that its changing height does not move them.
        lines(_matches(shared, stage), _key(shared, stage) if len(stage) > 1 else None),
    )


def result_card(shared: SharedView) -> Card:
    event, stages = shared.event, bracket.from_json(shared.event.record)
    champion = stages[-1][0].winner if event.status == EventStatus.FINISHED else None
    if champion is None:
        early = parts.ENDED_EARLY.get(EventStatus(event.status), N_("No one turned up to win it."))
        heading = Portrait(lines("## " + _("No champion"), _(early)), None)
    else:
        person = shared.by_number.get(champion)
        field = ngettext(
            "Last one standing of {count} player.",
            "Last one standing of {count} players.",
            event.dealt,
        )
        title = "## 🏆 " + _("{name} is the champion", name=parts.name_of(person))
        heading = Portrait(lines(title, field), person.avatar_url if person else None)
    # No-shows can leave the final a bye, and then an earlier stage decided it.
    last = next(each for each in stages[::-1] if any(all(m.entrants) for m in each))
    return Card(
        heading,
        _bracket(shared),
        lines("**" + _stage(len(last)) + "**", _matches(shared, last), _key(shared, last)),
        [parts.join_button(event, _("My result"))],
        colour=WON if champion else NEUTRAL,
    )


def private_card(view: PrivateView, warning: str | None) -> Card:
    """It has as many lines in every round, so that its buttons stay where they are."""
    event, seat = view.event, view.seat
    seen = _(
        "The host and the channel will see your name and throws. "
        "`/privacy hide` keeps your name out."
    )
    if seat is None:
        outside = _("You are not in this knockout, but you can watch it here.")
        return parts.outside_card(event, warning, outside, seen)
    if not view.matches:
        return parts.waiting_card(event, warning, seen)
    match = view.matches[-1]
    rival = match.entrants[1]
    against = _("You vs {rival}", rival=parts.name_of(view.rival))
    # A new stage opens at once, and must not hide the throw that won the last.
    begun = (each for each in view.matches[::-1] if each.throws or each.ending is Ending.FORFEIT)
    reported = next(begun, match)
    heading, colour = _standing(view)
    standing = lines(
        "### " + heading,
        against if rival else _("You get a free pass."),
        _last_throw(reported, earlier=reported is not match),
    )
    if not event.is_open:
        return Card(lines(standing, "🏁 " + _("The knockout has ended."), warning), colour=colour)
    if match.ending and match.winner != seat.number:
        return Card(lines(standing, "🍿 " + _("Thanks for playing."), warning), colour=colour)
    return Card(
        standing,
        lines(_next_step(view), parts.countdown(event)),
        parts.pick_buttons(view, _SCREEN.button_labels(PLAYER), in_round=not match.ending),
        *parts.footer(event, warning),
        colour=colour,
    )


def _standing(view: PrivateView) -> tuple[str, int]:
    match, matches = view.matches[-1], len(view.event.record[len(view.matches) - 1])
    if match.ending is None:
        return "{} · {}–{}".format(_stage(matches), *match.score), NEUTRAL
    if match.ending is Ending.BYE and match.winner is None:
        return _("No champion"), NEUTRAL
    if match.winner != match.entrants[0]:
        return _("You are out"), LOST
    return "🏆 " + _("You are the champion") if matches == 1 else _("You are through"), WON


def _last_throw(match: BracketMatch, earlier: bool) -> str:
    throw = " – ".join(_symbols(match.throws[-1])) if match.throws else None
    if earlier:
        return _("Last match: {result}", result=" · ".join(filter(None, (throw, _result(match)))))
    if match.ending not in (None, Ending.BYE):
        return " · ".join(filter(None, (throw, _result(match))))
    return _SCREEN.round_line(match.throws[-1]) if throw else _("No throws yet.")


def _symbols(hand: Hand) -> list[str]:
    return [_SCREEN.option_symbols(seat)[move] for seat, move in enumerate(hand)]


def _next_step(view: PrivateView) -> str:
    match, pick = view.matches[-1], view.seat.pick if view.seat else None
    if match.ending:
        return "⏳ " + _("Wait for the other matches.")
    if pick is not None:
        return "🔒 " + _("You threw **{move}**.", move=_SCREEN.button_labels(PLAYER)[pick])
    if waiting := parts.waiting_line(view):
        return waiting
    if view.seat and view.seat.missed:
        return "👉 " + _("Last chance to throw.")
    return "👉 " + _("Throw now.")


def _bracket(shared: SharedView) -> Picture:
    event, stages = shared.event, bracket.from_json(shared.event.record)
    stage, left = _stage(len(stages[-1])), bracket.still_in(stages)
    alt_text = _("The bracket: {left} of {entrants} are still in.", left=left, entrants=event.dealt)
    if len(stages[-1]) > MOST_MATCHES:
        return Picture(_wheel(stages, stage, number(left), _("still in")), alt_text)
    return Picture(tree(_pictured(stages), _names(shared)), alt_text)


def _pictured(stages: Bracket) -> Bracket:
    """From the quarter-finals on, earlier stages make way for larger names."""
    return tuple(each for each in stages if len(each) <= max(4, len(stages[-1])))


def _key(shared: SharedView, listed: Stage) -> str | None:
    """The names of those who are numbers in the picture, and are not in the `listed` stage."""
    first = _pictured(bracket.from_json(shared.event.record))[0]
    names = [
        f"#{entrant} {parts.name_of(person)}"
        for entrant, person in sorted(shared.by_number.items())
        if entrant in slots(first) and entrant not in slots(listed)
        if person.name and not drawn_name(person.name, "")
    ]
    return "-# " + " · ".join(names) if names else None


def _names(shared: SharedView) -> dict[int, str | None]:
    return {entrant: person.name for entrant, person in shared.by_number.items()}


def _final(shared: SharedView, match: BracketMatch) -> Picture | str:
    first, second = (drawn_name(_names(shared).get(n or 0), f"#{n}") for n in match.entrants)
    ties = _("Ties {ties}/{most}", ties=match.results.count(0), most=MOST_TIES)
    board = Board(
        (Seat(first, "you"), Seat(second, "rival")),
        match.throws,
        above=_stage(1),
        below=ties if 0 in match.results else _("Throw!"),
        outcome=match.results[-1] if match.throws else 0,
    )
    return board_part(_SCREEN, board)


def _matches(shared: SharedView, stage: Stage) -> str:
    """The final in full, or else a line for each match, open ones first."""

    def who(match: BracketMatch, entrant: int | None) -> str:
        person = shared.by_number.get(entrant or 0)
        # The picture has a number in place of a name that it cannot show.
        key = "" if person and drawn_name(person.name, "") else f"#{entrant} "
        name = key + parts.name_of(person)
        return f"**{name}**" if entrant == match.winner else name

    def line(match: BracketMatch) -> str:
        entrants = [entrant for entrant in match.entrants if entrant]
        if match.ending is Ending.FORFEIT:
            # This puts "no-show" beside the one who did not throw.
            entrants.sort(key=lambda entrant: entrant != match.winner)
        first, *second = (who(match, entrant) for entrant in entrants)
        pair = _("{left} vs {right}", left=first, right=second[0]) if second else first
        return f"-# • {pair} `{_result(match)}`"

    def finalist(final: BracketMatch, seat: int) -> str:
        throws = "".join(_symbols(hand)[seat] for hand in final.throws)
        # The throws come before the name, so that the two finalists' throws line up.
        return " ".join(filter(None, (SEAT_EMOJI[seat], throws, who(final, final.entrants[seat]))))

    if len(stage) == 1 and all(stage[0].entrants):
        [final] = stage
        result = "-# " + _result(final) if final.ending else None
        return lines(finalist(final, 0), finalist(final, 1), result)
    met = [match for match in stage if any(match.entrants)]
    met.sort(key=lambda match: (match.ending is not None, match.ending is Ending.BYE))
    listed = met if len(met) <= _ALL_LISTED else met[:_SOME_LISTED]
    more = ngettext("and {count} more match", "and {count} more matches", len(met) - len(listed))
    return lines(*map(line, listed), "-# " + more if listed != met else None)


def _result(match: BracketMatch) -> str:
    score = "{}–{}".format(*match.score) if match.throws or not match.ending else None
    how = _(_ENDINGS[match.ending]) if match.ending in _ENDINGS else None
    return ", ".join(filter(None, (score, how)))


def _stage(matches: int) -> str:
    return _(_STAGES[matches]) if matches in _STAGES else _("Last {places}", places=2 * matches)


def _first_to(event: Event) -> str:
    return ngettext("First to {count} win.", "First to {count} wins.", event.length)
