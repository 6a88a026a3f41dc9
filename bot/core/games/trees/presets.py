"""Well-known trees. `bot.screens.words.presets` translates their names."""

from itertools import permutations

from bot.core.errors import N_
from bot.core.games.trees import outline
from bot.core.games.trees.tree import DEFAULT_PLAYERS, Tree

JACK, QUEEN, KING = CARDS = (N_("Jack"), N_("Queen"), N_("King"))
BET, CHECK, CALL, FOLD = N_("Bet"), N_("Check"), N_("Call"), N_("Fold")


def _tree(title: str, *turns: str) -> Tree:
    return outline.read("\n".join([f"Title: {title}", *turns]))


def _kuhn_poker() -> Tree:
    """Kuhn (1950). Chance deals the first player's card, and then the second's."""
    first, second = DEFAULT_PLAYERS
    checked = (N_("Jack, after a check"), N_("Queen, after a check"), N_("King, after a check"))
    facing = (N_("Jack, facing a bet"), N_("Queen, facing a bet"), N_("King, facing a bet"))
    turns = ["Chance: " + ", ".join(f"{card} 1/3" for card in CARDS)]
    for card in CARDS:
        turns.append(f"{card} > Chance: " + ", ".join(f"{c} 1/2" for c in CARDS if c != card))
    # In this order, each player's information sets run from the jack to the king.
    by_first = list(permutations(range(len(CARDS)), 2))
    by_second = sorted(by_first, key=lambda deal: deal[1])
    for mine, theirs in by_first:
        turns.append(f"{CARDS[mine]} > {CARDS[theirs]} > {first} ({CARDS[mine]}): {CHECK}, {BET}")
    for mine, theirs in by_second:
        deal, won = f"{CARDS[mine]} > {CARDS[theirs]}", 1 if mine > theirs else -1
        turns += [
            f"{deal} > {CHECK} > {second} ({checked[theirs]}): {CHECK} ({won}, {-won}), {BET}",
            f"{deal} > {BET} > {second} ({facing[theirs]}): "
            f"{FOLD} (1, -1), {CALL} ({2 * won}, {-2 * won})",
        ]
    for mine, theirs in by_first:
        deal, won = f"{CARDS[mine]} > {CARDS[theirs]}", 2 if mine > theirs else -2
        turns.append(
            f"{deal} > {CHECK} > {BET} > {first} ({facing[mine]}): "
            f"{FOLD} (-1, 1), {CALL} ({won}, {-won})"
        )
    return _tree(N_("Kuhn poker"), *turns)


def _stripped_down_poker() -> Tree:
    """Reiley, Urbancic and Walker (2008)."""
    bettor, caller, facing = N_("Bettor"), N_("Caller"), N_("Facing a bet")
    return _tree(
        N_("Stripped-down poker"),
        f"Chance: {KING} 1/2, {QUEEN} 1/2",
        f"{KING} > {bettor} ({KING}): {BET}, {FOLD} (-1, 1)",
        f"{QUEEN} > {bettor} ({QUEEN}): {BET}, {FOLD} (-1, 1)",
        f"{KING} > {BET} > {caller} ({facing}): {CALL} (2, -2), {FOLD} (1, -1)",
        f"{QUEEN} > {BET} > {caller} ({facing}): {CALL} (-2, 2), {FOLD} (1, -1)",
    )


def _entry() -> Tree:
    entrant, out, enter = N_("Entrant"), N_("Stay out"), N_("Move in")
    incumbent, fight, share = N_("Incumbent"), N_("Fight"), N_("Make room")
    return _tree(
        N_("Market entry"),
        f"{entrant}: {out} (0, 2), {enter}",
        f"{enter} > {incumbent}: {fight} (-1, -1), {share} (1, 1)",
    )


def _centipede() -> Tree:
    """Rosenthal (1981), with the payoffs of McKelvey and Palfrey (1992) in dimes."""
    (first, second), take, wait = DEFAULT_PLAYERS, N_("Take"), N_("Wait")
    return _tree(
        N_("Centipede"),
        f"{first}: {take} (4, 1), {wait}",
        f"{wait} > {second}: {take} (2, 8), {wait}",
        f"{wait} > {first}: {take} (16, 4), {wait}",
        f"{wait} > {second}: {take} (8, 32), {wait} (64, 16)",
    )


def _stackelberg() -> Tree:
    """The price is 12 less the two quantities."""
    leader, follower = N_("Leader"), N_("Follower")
    makes = {3: N_("Make 3"), 4: N_("Make 4"), 6: N_("Make 6")}
    turns = [f"{leader}: {', '.join(makes.values())}"]
    for led, move in makes.items():
        replies = (
            f"{reply} ({led * (12 - led - made)}, {made * (12 - led - made)})"
            for made, reply in makes.items()
        )
        turns.append(f"{move} > {follower}: {', '.join(replies)}")
    return _tree(N_("Stackelberg competition"), *turns)


def _beer_quiche() -> Tree:
    """Cho and Kreps (1987)."""
    sender, strong, weak = N_("Sender"), N_("Strong"), N_("Weak")
    beer, quiche = N_("Beer"), N_("Quiche")
    rival, duel, leave = N_("Rival"), N_("Duel"), N_("Walk away")
    return _tree(
        N_("Beer and quiche"),
        f"Chance: {strong} 9/10, {weak} 1/10",
        f"{strong} > {sender} ({strong}): {beer}, {quiche}",
        f"{weak} > {sender} ({weak}): {beer}, {quiche}",
        f"{strong} > {beer} > {rival} ({beer}): {duel} (1, 0), {leave} (3, 1)",
        f"{weak} > {beer} > {rival} ({beer}): {duel} (0, 1), {leave} (2, 0)",
        f"{strong} > {quiche} > {rival} ({quiche}): {duel} (0, 0), {leave} (2, 1)",
        f"{weak} > {quiche} > {rival} ({quiche}): {duel} (1, 1), {leave} (3, 0)",
    )


TREE_PRESETS: dict[str, Tree] = {
    "kuhn-poker": _kuhn_poker(),
    "stripped-down-poker": _stripped_down_poker(),
    "entry": _entry(),
    "centipede": _centipede(),
    "stackelberg": _stackelberg(),
    "beer-quiche": _beer_quiche(),
}
