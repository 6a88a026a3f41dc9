"""The working of a tree, as pages of plain text that each may have a picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from bot.core.games.matrix_game import SIDES
from bot.core.games.trees import analysis
from bot.core.games.trees.solution import solve_tree
from bot.core.games.trees.strategic_form import Plan, StrategicForm, strategic_form
from bot.core.games.trees.tree import Profile, Tree
from bot.features.solve.working.sections import Section, item
from bot.i18n import N_, _, ngettext
from bot.screens.figure import Figure
from bot.screens.pictures.tree import draw_tree, tree_figure
from bot.screens.words.trees import fraction, history, pair, plan, played, situation

_SETS_ON_A_PAGE = 3


@dataclass(frozen=True)
class Page:
    sections: Sequence[Section]
    figure: Figure | None = None


class Study:
    """A tree and what is known of it. With `exact`, nothing is rounded or shortened."""

    def __init__(self, tree: Tree, *, exact: bool = False) -> None:
        self.tree, self.exact = tree, exact
        self.profile = solve_tree(tree).strategies
        self.values, self._reach = tree.values(self.profile), tree.reach(self.profile)
        self.equilibria = analysis.subgame_perfect(tree, self.profile)
        self.form = strategic_form(tree)

    @cached_property
    def threats(self) -> list[analysis.Threat]:
        perfect = self.equilibria.profiles if self.equilibria else [self.profile]
        return analysis.threats(self.form, perfect) if self.form else []

    @cached_property
    def uncertain(self) -> list[tuple[int, ...]]:
        """The information sets of several nodes that play reaches."""
        sets = (members for sets in self.tree.information_sets for members in sets if members[1:])
        return sorted(members for members in sets if any(self._reach[at] for at in members))

    def how_many(self) -> str:
        if not self.equilibria:
            return _("The tree is too large to search for others.")
        if self.equilibria.infinite:
            return _(
                "There are infinitely many, because a player sometimes has equally good moves."
            )
        if others := len(self.equilibria.profiles) - 1:
            return ngettext("There is {count} other.", "There are {count} others.", others)
        return _("There is no other.")

    def plans(self, profile: Profile) -> list[Section]:
        payoffs = self.tree.values(profile)[0]
        return [
            Section(
                f"{self.tree.players[side]} · "
                + _("payoff {payoff}", payoff=fraction(payoffs[side], exact=self.exact)),
                [item(*entry) for entry in plan(self.tree, profile, side, exact=self.exact)],
            )
            for side in SIDES
        ]

    def steps(self) -> Iterator[Page]:
        tree, solved = self.tree, set[int]()
        for root in sorted(tree.subgames, key=lambda at: -len(tree.paths[at])):
            new = [at for at in tree.subtree(root) if at not in solved]
            solved.update(new)
            lines = self._turn(root) if tree.is_one_turn(root) else self._subgame(new)
            result = _("From here the game is worth {payoffs}.", payoffs=self._pair(root))
            where = self._after(root)
            draw = partial(draw_tree, tree, self.profile, frozenset(solved), root)
            alt_text = _("The tree, with the moves that are known so far marked.")
            yield Page([Section(where, [*lines, result])], Figure(alt_text, draw))

    def beliefs(self) -> Iterator[Page]:
        sections = list(map(self._belief, self.uncertain))
        for start in range(0, len(sections), _SETS_ON_A_PAGE):
            yield Page(sections[start : start + _SETS_ON_A_PAGE])

    def others(self) -> Iterator[Page]:
        for profile in self.equilibria.profiles if self.equilibria else ():
            yield Page(self.plans(profile), tree_figure(self.tree, profile))

    def not_credible(self) -> Iterator[Page]:
        for threat in self.threats:
            lines = [self._threat(threat.profile, members) for members in threat.sets]
            sections = [Section(_("The threat"), lines), *self.plans(threat.profile)]
            yield Page(sections, tree_figure(self.tree, threat.profile))

    def table(self) -> Iterator[Page]:
        """How to read the names of the strategic form's plans."""
        if form := self.form:
            sections = [self._key(form, side) for side in SIDES if _choices(form, side)]
            sets = self.tree.information_sets
            if any(len(each) < len(sets[side]) for side in SIDES for each in form.plans[side]):
                note = _("A * stands for a turn that the plan's own moves rule out.")
                sections.append(Section("", [note]))
            yield Page(sections)

    def _key(self, form: StrategicForm, side: int) -> Section:
        sets = self.tree.information_sets[side]
        order = [situation(self.tree, sets[at], exact=self.exact) for at in _choices(form, side)]
        lines = [f"{place}. {where}" for place, where in enumerate(order, 1)]
        return Section(
            _("Each plan of {player} has a move for:", player=self.tree.players[side]), lines
        )

    def _after(self, at: int) -> str:
        moves = history(self.tree, [at], exact=self.exact)
        return _("After {moves}", moves=moves) if at else _("At the start")

    def _pair(self, at: int) -> str:
        return pair(self.values[at], exact=self.exact)

    def _turn(self, at: int) -> list[str]:
        node, mix = self.tree.nodes[at], self.tree.mix(at, self.profile)
        worth = list(map(self._pair, self.tree.children[at]))
        if node.player not in SIDES:
            odds = (fraction(chance, exact=self.exact) for chance in mix)
            terms = (f"{chance} × {each}" for chance, each in zip(odds, worth, strict=True))
            return [_("Chance moves, so take the average."), *map(item, node.moves, terms)]
        own = [self.values[child][node.player] for child in self.tree.children[at]]
        tied = own.count(max(own)) > 1
        verdict = (
            N_("It is a tie for {player}. Take {move}.")
            if tied
            else N_("{player} does best with {move}.")
        )
        facts = {"player": self.tree.players[node.player], "move": played(node.moves, mix)}
        return [_(verdict, **facts), *map(item, node.moves, worth)]

    def _subgame(self, nodes: list[int]) -> list[str]:
        lines = [_("A move here is hidden from a player, so this part is solved as one game.")]
        for side, sets in enumerate(self.tree.information_sets):
            for members, mix in zip(sets, self.profile[side], strict=True):
                if members[0] in nodes and len(mix) > 1:
                    moves = played(self.tree.nodes[members[0]].moves, mix, exact=self.exact)
                    lines.append(item(self._whose(members), moves))
        return lines

    def _whose(self, members: Sequence[int]) -> str:
        player = self.tree.players[self.tree.nodes[members[0]].player]
        return f"{player} · {situation(self.tree, members, exact=self.exact)}"

    def _belief(self, members: Sequence[int]) -> Section:
        belief = analysis.beliefs(self.tree, self.profile, members) or ()
        worth = analysis.worth(self.tree, self.values, members, belief)
        write = partial(fraction, exact=self.exact)
        total = write(sum((self._reach[at] for at in members[1:]), self._reach[members[0]]))
        lines = [
            item(
                history(self.tree, [at], exact=self.exact),
                f"{write(self._reach[at])} ÷ {total} = {write(share)}",
            )
            for at, share in zip(members, belief, strict=True)
        ]
        moves = map(item, self.tree.nodes[members[0]].moves, map(write, worth))
        return Section(self._whose(members), [*lines, _("So on average each move earns:"), *moves])

    def _threat(self, profile: Profile, members: Sequence[int]) -> str:
        tree, node, mix = self.tree, self.tree.nodes[members[0]], self.tree.mix(members[0], profile)
        belief = analysis.beliefs(tree, profile, members) or ()
        worth = analysis.worth(tree, tree.values(profile), members, belief)
        worst = min((at for at, share in enumerate(mix) if share), key=worth.__getitem__)
        return _(
            "{situation}: {player} threatens {move}. But that would earn {less}, and {better} "
            "would earn {more}.",
            situation=situation(tree, members, exact=self.exact),
            player=tree.players[node.player],
            move=node.moves[worst],
            less=fraction(worth[worst], exact=self.exact),
            better=node.moves[worth.index(max(worth))],
            more=fraction(max(worth), exact=self.exact),
        )


def plan_name(form: StrategicForm, side: int, moves: Plan) -> str:
    """A move for each situation in the key, with * where the plan's own moves rule it out."""
    sets = form.tree.information_sets[side]
    names = (
        form.tree.nodes[sets[at][0]].moves[moves[at]] if at in moves else "*"
        for at in _choices(form, side)
    )
    return "/".join(names) or "*"


def _choices(form: StrategicForm, side: int) -> list[int]:
    sets = form.tree.information_sets[side]
    return [at for at, members in enumerate(sets) if form.tree.nodes[members[0]].moves[1:]]


@dataclass(frozen=True)
class Topic:
    title: str
    description: str
    pages: Callable[[Study], Iterator[Page]]
    fits: Callable[[Study], object]


TABLE, THREATS = "table", "threats"
TOPICS = {
    "steps": Topic(
        N_("Backward induction"),
        N_("Start at the end, and work back a step at a time"),
        Study.steps,
        lambda study: study.tree.subgames,
    ),
    "beliefs": Topic(
        N_("Beliefs"),
        N_("How likely each hidden path is, by Bayes' rule"),
        Study.beliefs,
        lambda study: study.uncertain,
    ),
    "others": Topic(
        N_("Subgame-perfect equilibria"),
        N_("One to a page, without those that blend them"),
        Study.others,
        lambda study: study.equilibria and study.equilibria.profiles[1:],
    ),
    THREATS: Topic(
        N_("Threats that are not credible"),
        N_("Nash equilibria that rest on a move nobody would really make"),
        Study.not_credible,
        lambda study: study.threats,
    ),
    TABLE: Topic(
        N_("Strategic form"),
        N_("The same game as a table, with a row or column for each plan"),
        Study.table,
        lambda study: study.form and study.form.table,
    ),
}
