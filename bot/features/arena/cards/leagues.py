"""A league's post, the cards behind its buttons, and a test, which is a small league."""

from collections.abc import Callable, Sequence

from bot.charts.theme import HIGHLIGHT, MUTED, OPPONENT, PLAYER, TEXT
from bot.chat.actions import Action
from bot.chat.cards import (
    WON,
    Card,
    Picture,
    Portrait,
    Row,
    button,
    downloads,
    lines,
    menu,
    plain,
)
from bot.chat.links import ARENA
from bot.chat.rankings import and_others, page_buttons, shown_name
from bot.features.arena import pictures
from bot.features.arena.cards import words
from bot.features.arena.cards.building import BROWSE, BUILD, HOME, MANAGE, TEST
from bot.features.arena.rules import league, text
from bot.features.arena.rules.designs import DILEMMA, SPORTS
from bot.features.arena.service.leagues import Competitor, Lobby, Played
from bot.i18n import N_, _, listed, ngettext, percent
from bot.services.csv_files import csv_files
from bot.services.rankings import PAGE_LINES, Board

# The first argument is the league's id, or for `TEST_REPLAY` and `DROP` the game.
PICK = Action[int, int]("arena-pick")
EVOLVE = Action[int]("arena-evolve")
CSV = Action[int]("arena-csv")
BORROW = Action[int, int]("arena-borrow")
REMOVE = Action[int, int, bool]("arena-remove")
RUN = Action[int]("arena-run")
TEST_REPLAY = Action[str]("arena-test-replay")
DROP = Action[str]("arena-drop")

_ON_A_POST, _CHAMPIONS_NAMED, _SPECIES_NAMED = 8, 3, 5


def test_card(test: Played) -> Card:
    game, results, rivals = test.game, test.results, range(1, len(test.bots))
    scores = results.scores[0]
    beaten_by = [seat for seat in rivals if results.beats(seat, 0)]
    if beaten_by:
        rival, verdict = min(beaten_by, key=scores.__getitem__), N_("Its hardest rival is {name}.")
    else:
        rival, verdict = max(rivals, key=scores.__getitem__), N_("It does best against {name}.")
    rows = []
    for seat in sorted(rivals, key=lambda seat: -scores[seat]):
        outcome = results.beats(0, seat) - results.beats(seat, 0)
        score = words.score(game, scores[seat])
        if game == DILEMMA.key:
            score += ":" + words.score(game, results.scores[seat][0])
        rows.append(_line(test.bots[seat], "", score, (TEXT, PLAYER, OPPONENT)[outcome], -outcome))
    names = listed(plain(test.bots[seat].name) for seat in beaten_by)
    is_shared = results.places.count(results.places[0]) > 1
    placed = N_("Joint place {place} of {bots}") if is_shared else N_("Place {place} of {bots}")
    heading = _(placed, place=results.places[0], bots=len(test.bots))
    options = [(str(seat), test.bots[seat].name, None) for seat in rivals]
    return Card(
        lines(f"### {heading}", "-# " + _("Your bot against the house bots")),
        _table(_("Your points in 100 rounds"), rows),
        _("**It loses to:** {names}", names=names) if names else _("**No house bot beats it.**"),
        lines(
            _(verdict, name=words.bold(test.bots[rival].name)),
            _rule(test.bots[rival]),
            _why(test, 0, rival),
        ),
        "-# " + _("Places go by total points, not by wins.") if game == DILEMMA.key else None,
        menu(_("Replay a game"), TEST_REPLAY(game), options),
        [button(_("Improve it"), BUILD(game), "primary"), button(_("Done"), HOME(game))],
    )


def post_card(played: Played) -> Card:
    game, results, bots = played.game, played.results, played.bots
    first = [bots[seat] for seat in results.order if results.places[seat] == 1]
    names = and_others([plain(bot.name) for bot in first[:_CHAMPIONS_NAMED]], len(first))
    heading = ngettext(
        "{names} wins the league", "{names} share the league", len(first), names=names
    )
    heading = f"🏆 {heading}" if results.has_winner else "🎲 " + _("No entry beat random play")
    members = [seat for seat in results.order if results.places[seat]][:_ON_A_POST]
    house = [seat for seat in results.order if not results.places[seat]]
    drawn = (members + house)[:_ON_A_POST]
    rows = [
        _line(
            bots[seat],
            str(results.places[seat] or "–"),
            words.score(game, results.means[seat]),
            HIGHLIGHT if results.places[seat] == 1 else TEXT if results.places[seat] else MUTED,
            1 if results.places[seat] == 1 else 0,
        )
        for seat in results.order
        if seat in drawn
    ]
    champion, upset = first[0], None
    title = ("👑 " if results.has_winner else "") + words.bold(champion.name)
    notes = _("Bots too close to tell apart share a place."), _("House bots take no place.")
    if results.upset:
        winner, loser = (
            f"{words.bold(bots[s].name)} (#{results.places[s]})" for s in results.upset
        )
        upset = "⚡ " + _("Upset of the week: {winner} beat {loser}.", winner=winner, loser=loser)
    return Card(
        lines(f"### {heading}", f"-# {_(words.TITLES[game])}"),
        _table(_("Points in 100 rounds"), rows),
        lines(*(_standing(played, seat, results.means[seat]) for seat in members)),
        Portrait(lines(title, _rule(champion)), champion.avatar_url),
        words.key(champion.design) if champion.design else None,
        lines(upset, "-# " + " ".join(notes)),
        [
            button(_("Replays"), BROWSE(played.id, -1, 0)),
            button(_("Evolution"), EVOLVE(played.id)),
        ],
        [button(_("Build a bot"), ARENA(game), "primary"), button("CSV", CSV(played.id))],
        colour=WON,
    )


def browse_card(played: Played, chosen: int, page: int, is_admin: bool) -> Card:
    """The whole table or, with a `chosen` seat, its rule and its score against each bot."""
    results = played.results
    seats = [seat for seat in results.order if seat != chosen]
    shown, paging = _page(seats, page, lambda to: BROWSE(played.id, chosen, to))
    scores = results.means if chosen < 0 else results.scores[chosen]
    table = lines(*(_standing(played, seat, scores[seat]) for seat in shown))
    options = [
        (str(seat), f"{_place(played, seat)} {played.bots[seat].name}", None)
        for seat in shown
        if played.bots[seat].design
    ]
    prompt = _("Pick a bot") if chosen < 0 else _("Replay it against…")
    choose = menu(prompt, PICK(played.id, chosen), options) if options else None
    if chosen < 0:
        return Card(lines("### " + _("Points in 100 rounds"), table), choose, paging)
    bot = played.bots[chosen]
    removal = REMOVE(played.id, chosen, False)
    return Card(
        lines(f"### {plain(bot.name)}", _rule(bot)),
        lines("-# " + _("Its points in 100 rounds against each bot:"), table),
        choose,
        paging,
        [
            button(_("All bots"), BROWSE(played.id, -1, 0)),
            button(_("As text"), BORROW(played.id, chosen)) if bot.design else None,
        ],
        [button(_("Remove"), removal, "danger") if is_admin and bot.entry_id else None],
    )


def removal_card(played: Played, seat: int) -> Card:
    name = words.bold(played.bots[seat].name)
    return Card(
        _("Remove {name}? Its name and rule are deleted, and the places stay.", name=name),
        [
            button(_("Remove"), REMOVE(played.id, seat, True), "danger"),
            button(_("‹ Back"), BROWSE(played.id, seat, 0)),
        ],
    )


def replay_card(played: Played, a: int, b: int) -> Card:
    hands, (first, second) = played.replay(a, b), (played.bots[a], played.bots[b])
    is_dilemma = played.game == DILEMMA.key
    seats = words.seat(first.name, first.design), words.seat(second.name, second.design)
    alt_text = " ".join(
        _("{seat}, in order: {moves}.", seat=bot.name, moves=" ".join(icons))
        for side, bot in enumerate((first, second))
        for icons in [[words.ICONS[played.game][hand[side]] for hand in hands[: pictures.REPLAYED]]]
    )
    if is_dilemma:
        key = _("🟢 cooperated, ❌ defected. One move in 50 slips.")
    else:
        key = _("A yellow line marks who won the round.")
    order = _(
        "The first {count} rounds, with {name} on top.",
        count=pictures.REPLAYED,
        name=plain(first.name),
    )
    scores = played.results.scores
    return Card(
        "### " + _("{left} vs {right}", left=plain(first.name), right=plain(second.name)),
        Picture(pictures.replay(seats, hands, is_dilemma), alt_text),
        f"-# {order} {key}",
        *(
            lines(f"`{words.score(played.game, score)}` {words.bold(bot.name)}", _rule(bot))
            for bot, score in ((first, scores[a][b]), (second, scores[b][a]))
        ),
        [button(_("‹ Back"), BROWSE(played.id, a, 0) if played.id else TEST(played.game))],
    )


def species(played: Played, shares: Sequence[Sequence[float]]) -> dict[int, str]:
    """The seats that the evolution chart names: those that were ever the most numerous."""
    seats = sorted(range(len(shares)), key=lambda seat: -max(shares[seat][1:]))[:_SPECIES_NAMED]
    labels = {seat: words.seat(played.bots[seat].name, None, 220).label for seat in seats}
    return {seat: f"{_place(played, seat)} {label}" for seat, label in labels.items()}


def evolution_words(played: Played, shares: Sequence[Sequence[float]]) -> str:
    best = max(range(len(shares)), key=lambda seat: shares[seat][-1])
    return _(
        "After {count} generations, {name} leads with {share} of the population.",
        count=league.GENERATIONS,
        name=plain(played.bots[best].name),
        share=percent(shares[best][-1]),
    )


def evolution_card(finding: str, picture: Picture | None) -> Card:
    how = _("All start level. In each generation, the bots that earn more make more copies.")
    return Card(lines("### " + _("Evolution"), finding), picture, f"-# {how}")


def csv_card(played: Played) -> Card:
    results, order = played.results, played.results.order
    header = ["seat", "place", "bot", "owner", "house", "mean", "rule", "seed", "games"]
    rows = [
        [
            *(seat, results.places[seat] or "", bot.name, bot.owner or ""),
            *(int(not results.places[seat]), round(results.means[seat], 4)),
            *(text.write(bot.design) if bot.design else "", played.seed, results.games),
            *(results.scores[seat][other] for other in order),
        ]
        for seat in order
        for bot in [played.bots[seat]]
    ]
    header += [f"against_{seat}" for seat in order]
    note = _("Each bot's rule, and its mean payoff a round against every other.")
    return Card(note, *downloads(csv_files("league.csv", header, rows)))


def manage_card(game: str, lobby: Lobby, page: int) -> Card:
    """For an admin. It names the people who have entered, and none of their bots."""
    shown, paging = _page(list(lobby.names), page, lambda to: MANAGE(game, to))
    options = [(str(entry), lobby.names[entry] or _("Anonymous"), None) for entry in shown]
    question = ngettext(
        "Play the league now, with {count} entry? Later entries go into the next one.",
        "Play the league now, with {count} entries? Later entries go into the next one.",
        len(lobby.names),
    )
    return Card(
        lines("### " + _(words.TITLES[game]), question),
        [button(_("Run it now"), RUN(lobby.id), "primary"), button(_("‹ Back"), HOME(game))],
        menu(_("Remove an entry"), DROP(game), options),
        paging,
    )


def _page(items: list[int], page: int, action_id: Callable[[int], str]) -> tuple[list[int], Row]:
    page = min(page, (len(items) - 1) // PAGE_LINES)
    paging = page_buttons(Board((), None, page, len(items)), action_id)
    return items[page * PAGE_LINES :][:PAGE_LINES], paging


def _place(played: Played, seat: int) -> str:
    return f"#{place}" if (place := played.results.places[seat]) else "–"


def _standing(played: Played, seat: int, score: float) -> str:
    bot = played.bots[seat]
    owner = shown_name(bot.owner) if bot.entry_id else None
    figures = f"`{_place(played, seat):<3} {words.score(played.game, score):>3}`"
    return " · ".join(filter(None, (f"{figures} {plain(bot.name)}", owner)))


def _line(bot: Competitor, place: str, score: str, colour: str, mood: int) -> pictures.Line:
    return pictures.Line(words.seat(bot.name, bot.design), place, score, colour, mood)


def _table(title: str, rows: Sequence[pictures.Line]) -> Picture:
    alt_text = "; ".join(f"{row.place} {row.bot.label} {row.score}".strip() for row in rows)
    return Picture(pictures.table(title, rows), f"{title}: {alt_text}")


def _rule(bot: Competitor) -> str | None:
    return words.rule(bot.design) if bot.design else None


def _why(played: Played, a: int, b: int) -> str:
    scores = played.results.scores
    # Two bots that earn about the same in the dilemma are best described by their usual round.
    is_level = played.game == DILEMMA.key and not played.results.beats(b, a)
    lead = 0 if is_level else scores[a][b] - scores[b][a]
    (own, other), share = league.telling_round(SPORTS[played.game], played.replay(a, b), lead)
    icons = words.ICONS[played.game]
    return _(
        "In their first game, your {move} met its {other} in {share} of the rounds.",
        move=icons[own],
        other=icons[other],
        share=percent(share),
    )
