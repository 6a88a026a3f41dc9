"""Each group game's words."""

from collections.abc import Sequence
from typing import Any

from bot.core.engine import Hand
from bot.core.groups import minimum_effort, volunteer
from bot.core.groups.bertrand import Bertrand
from bot.core.groups.common_value import CommonValue
from bot.core.groups.cournot import Cournot
from bot.core.groups.first_price import FirstPrice
from bot.core.groups.game import GroupGame
from bot.core.groups.guess import Guess
from bot.core.groups.public_goods import PublicGoods
from bot.core.groups.second_price import SecondPrice
from bot.core.groups.trust import Trust
from bot.core.groups.ultimatum import Ultimatum
from bot.i18n import N_, _, number
from bot.screens.groups.screen import Chart, GroupScreen, points


class _Guess(GroupScreen[Guess]):
    title = N_("Guessing game")
    prompts = (N_("What is your guess?"),)
    measures = (N_("Average guess"),)
    theory = N_("Each step of reasoning about the others lowers the best guess, all the way to 0.")
    lesson = "reasoning-about-others"
    charts = (Chart.HISTOGRAM, Chart.TREND)
    charted = N_("Guesses")

    def rules(self) -> str:
        return _(
            "Everyone picks a number from 0 to 100. Whoever is nearest to **{fraction} of the "
            "average** wins 100 points, and ties share them.",
            fraction=self.game.fraction,
        )

    def account(self, hand: Hand, seat: int) -> str:
        target = self.game.target(hand)
        return _(
            "The average was {average}, so the target was {target}. You guessed {own}, and the "
            "nearest guess was {best}.",
            average=points(sum(hand) / len(hand)),
            target=points(target),
            own=hand[seat],
            best=min((hand[seat], *set(hand)), key=lambda guess: abs(guess - target)),
        )

    def marks(self) -> Sequence[float]:
        return [float(50 * self.game.fraction**steps) for steps in range(4)]

    def published(self) -> str | None:
        if self.game.fraction != Guess.fraction:
            return None
        return _("In Nagel's experiment (1995), the average first guess was 36.7.")


class _PublicGoods(GroupScreen[PublicGoods]):
    title = N_("Public goods")
    prompts = (N_("How much do you give?"),)
    measures = (N_("Average given"),)
    theory = N_("Giving helps the group, but pays the giver only if the multiplier tops its size.")
    lesson = "public-goods"

    def rules(self) -> str:
        return _(
            "You have {endowment} points, and give any part to your group's pot. The pot is "
            "**multiplied by {multiplier}** and shared equally.",
            endowment=self.game.endowment,
            multiplier=points(self.game.multiplier),
        )

    def account(self, hand: Hand, seat: int) -> str:
        return _(
            "You kept {kept}. The pot of {pot} grew to {grown}, and your share was {share}.",
            kept=self.game.endowment - hand[seat],
            pot=number(sum(hand)),
            grown=points(self.game.multiplier * sum(hand)),
            share=points(self.game.share(hand)),
        )


class _MinimumEffort(GroupScreen[minimum_effort.MinimumEffort]):
    title = N_("Minimum effort")
    prompts = (N_("How hard do you work?"),)
    measures = (N_("Average effort"),)
    theory = N_("Any effort that all share is an equilibrium: 7 pays most, and 1 is safest.")
    lesson = "coordination"

    def rules(self) -> str:
        return _(
            "Everyone picks an effort from 1 to 7. You get 60, plus 20 times your group's "
            "**lowest effort**, less {cost} times your own.",
            cost=self.game.cost,
        )

    def account(self, hand: Hand, seat: int) -> str:
        return _(
            "The lowest effort was {least}, and yours was {own}: 60 + 20×{least} − {cost}×{own}.",
            least=min(hand),
            own=hand[seat],
            cost=self.game.cost,
        )

    def labels(self, seat: int) -> Sequence[str]:
        return [*map(str, self.game.choices(seat, None))]


class _Volunteer(GroupScreen[volunteer.Volunteer]):
    title = N_("Volunteer's dilemma")
    prompts = (N_("Do you volunteer?"),)
    measures = (N_("Volunteered"),)
    theory = N_("Each hopes that another will do it. In a larger group, it is likelier none does.")
    lesson = "mixed-strategy"

    def rules(self) -> str:
        return _(
            "If **anyone** in your group volunteers, you all get 100 points. Volunteering costs "
            "{cost}.",
            cost=self.game.cost,
        )

    def account(self, hand: Hand, seat: int) -> str:
        if hand[seat]:
            return _("You volunteered, so you got 100 and paid {cost}.", cost=self.game.cost)
        if any(hand):
            return _("Someone else volunteered, so you got 100 for free.")
        return _("No one volunteered, so no one got anything.")

    def labels(self, seat: int) -> Sequence[str]:
        return _("Stay out"), _("Volunteer")


class _Cournot(GroupScreen[Cournot]):
    title = N_("Cournot competition")
    prompts = (N_("How many do you make?"),)
    measures = (N_("Average quantity"),)
    theory = N_("Each firm ignores the harm to its rivals, so they make more than a cartel would.")
    lesson = "oligopoly"

    def rules(self) -> str:
        return _(
            "Each firm picks how many units to make, at a cost of {cost} each. All sell at a "
            "price of **{demand} less the total made**.",
            cost=self.game.cost,
            demand=self.game.demand,
        )

    def account(self, hand: Hand, seat: int) -> str:
        return _(
            "The firms made {total}, so the price was {price}. You sold {own}, at a profit of "
            "{margin} each.",
            total=number(sum(hand)),
            price=self.game.price(hand),
            own=hand[seat],
            margin=number(self.game.price(hand) - self.game.cost),
        )


class _Bertrand(GroupScreen[Bertrand]):
    title = N_("Bertrand competition")
    prompts = (N_("What is your price?"),)
    measures = (N_("Average price"),)
    theory = N_("It pays to undercut a rival, until the price is about the cost.")
    lesson = "oligopoly"

    def rules(self) -> str:
        return _(
            "Each firm sets a price from 0 to 100. The **lowest price** sells one unit, which "
            "costs {cost} to make, and ties share the sale.",
            cost=self.game.cost,
        )

    def account(self, hand: Hand, seat: int) -> str:
        if hand[seat] > min(hand):
            return _("You asked {own}, and a rival sold at {best}.", own=hand[seat], best=min(hand))
        sold = _("You sold at {own}, and it cost {cost}.", own=hand[seat], cost=self.game.cost)
        return _with_ties(sold, hand, seat)


class _FirstPrice(GroupScreen[FirstPrice]):
    title = N_("First-price auction")
    prompts = (N_("What do you bid?"),)
    measures = (N_("Average bid"),)
    theory = N_("Winning at your value earns nothing, so bid below it: less so with more rivals.")
    lesson = "auctions"
    charts = (Chart.SCATTER,)
    charted, seen_axis = N_("Bids"), N_("Value")

    def rules(self) -> str:
        return _(
            "Each bidder has a secret value from 0 to {top}. The highest bidder gets their value, "
            "and **pays their own bid**.",
            top=number(self.game.top_value),
        )

    def known(self, seen: int) -> str:
        return _("Your value: **{value}**", value=number(seen))

    def account(self, hand: Hand, seat: int) -> str:
        bids = self.game.moves(hand)
        return _auction(bids, seat, hand[seat], self.game.price(bids))


class _SecondPrice(_FirstPrice):
    title = N_("Second-price auction")
    theory = N_("Your bid decides whether you win, and never what you pay. So bid your value.")
    lesson = "auctions"

    def rules(self) -> str:
        return _(
            "Each bidder has a secret value from 0 to {top}. The highest bidder gets their value, "
            "and **pays the second-highest bid**.",
            top=number(self.game.top_value),
        )


class _CommonValue(GroupScreen[CommonValue]):
    title = N_("Common-value auction")
    prompts, measures, charts = _FirstPrice.prompts, _FirstPrice.measures, _FirstPrice.charts
    theory = N_("The highest estimate wins, and is usually too high. That is the winner's curse.")
    lesson = "auctions"
    charted, seen_axis = N_("Bids"), N_("Estimate")

    def rules(self) -> str:
        return _(
            "A prize is worth the same to all, from 0 to 100, but your estimate is **off by up to "
            "{error}**. The highest bidder gets it, and pays their own bid.",
            error=self.game.error,
        )

    def known(self, seen: int) -> str:
        return _("Your estimate: **{value}**", value=number(seen))

    def account(self, hand: Hand, seat: int) -> str:
        bids = self.game.moves(hand)
        return _auction(bids, seat, hand[0], max(bids))


class _Ultimatum(GroupScreen[Ultimatum]):
    title = N_("Ultimatum game")
    prompts = (N_("How much do you offer?"), N_("Do you accept?"))
    measures = (N_("Average offer"), N_("Offers accepted"))
    theory = N_("Someone who cares only for points takes any offer above 0, so little is offered.")
    lesson = "bargaining"
    charts = (Chart.HISTOGRAM,)
    charted = N_("Offers")
    role_names = (N_("You are the proposer."), N_("You are the responder."))

    def rules(self) -> str:
        if self.game.veto:
            return _(
                "The proposer offers part of {endowment} points, and keeps the rest. If the "
                "responder **refuses, both get nothing**.",
                endowment=self.game.endowment,
            )
        return _(
            "The proposer offers part of {endowment} points, and keeps the rest. The responder "
            "**cannot refuse**.",
            endowment=self.game.endowment,
        )

    def known(self, seen: int) -> str:
        return _("You are offered **{offer}**.", offer=seen)

    def account(self, hand: Hand, seat: int) -> str:
        if not all(hand[1:]):
            return _("The offer of {offer} was refused, so you both got nothing.", offer=hand[0])
        kept = self.game.endowment - hand[0]
        return _("The responder got {offer}, and the proposer {kept}.", offer=hand[0], kept=kept)

    def labels(self, seat: int) -> Sequence[str]:
        return (_("Refuse"), _("Accept")) if seat else ()

    def published(self) -> str:
        if self.game.veto:
            return _("In the ChatGPT-Behavioral data, 5,993 people first offered 44% on average.")
        return _("In the ChatGPT-Behavioral data, 13,232 dictators first gave 26% on average.")


class _Trust(GroupScreen[Trust]):
    title = N_("Trust game")
    prompts = (N_("How much do you send?"), N_("How much do you return?"))
    measures = (N_("Average sent"), N_("Average returned"))
    theory = N_("Someone who cares only for points returns nothing, so nothing is sent.")
    lesson = "credible-threats"
    charts = (Chart.SCATTER,)
    charted, seen_axis = N_("Returned"), N_("Sent")
    role_names = (N_("You are the sender."), N_("You are the receiver."))

    def rules(self) -> str:
        return _(
            "The sender sends any part of {endowment} points, which is **multiplied by "
            "{multiplier}**. The receiver then returns any part of that.",
            endowment=self.game.endowment,
            multiplier=self.game.multiplier,
        )

    def known(self, seen: int) -> str:
        grown = self.game.multiplier * seen
        return _("You were sent {sent}, which grew to **{grown}**.", sent=seen, grown=grown)

    def account(self, hand: Hand, seat: int) -> str:
        return _(
            "The sender kept {kept} and sent {sent}, which grew to {grown}. The receiver returned "
            "{returned}.",
            kept=self.game.endowment - hand[0],
            sent=hand[0],
            grown=self.game.multiplier * hand[0],
            returned=sum(hand[1:]),
        )

    def published(self) -> str | None:
        if self.game.multiplier != Trust.multiplier:
            return None
        return _("Berg, Dickhaut and McCabe (1995) saw $5.16 of $10 sent, and $4.66 returned.")


_SCREENS: dict[type[GroupGame], type[GroupScreen[Any]]] = {
    Guess: _Guess,
    PublicGoods: _PublicGoods,
    minimum_effort.MinimumEffort: _MinimumEffort,
    volunteer.Volunteer: _Volunteer,
    Cournot: _Cournot,
    Bertrand: _Bertrand,
    FirstPrice: _FirstPrice,
    SecondPrice: _SecondPrice,
    CommonValue: _CommonValue,
    Ultimatum: _Ultimatum,
    Trust: _Trust,
}


def group_screen(game: GroupGame) -> GroupScreen[GroupGame]:
    return _SCREENS[type(game)](game)


def _auction(bids: Hand, seat: int, value: int, price: int) -> str:
    facts = {"own": number(bids[seat]), "value": number(value), "price": number(price)}
    if bids[seat] == max(bids):
        won = _("Your bid of {own} won. It was worth {value}, and you paid {price}.", **facts)
        return _with_ties(won, bids, seat)
    return _("Your bid of {own} lost. It was worth {value} to you, and sold for {price}.", **facts)


def _with_ties(account: str, moves: Hand, seat: int) -> str:
    tied = moves.count(moves[seat])
    return f"{account} " + _("A tie split that {ways} ways.", ways=tied) if tied > 1 else account
