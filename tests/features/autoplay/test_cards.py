import re

import numpy as np
import pytest

from bot.core.autoplay import Plan, Reason
from bot.core.games.presets import PRESETS
from bot.features.autoplay import cards, pictures, report, rules
from bot.features.autoplay.rules import plan_field, read_plan


def words(plan):
    parts = cards.run_card(plan, report.report(plan)[0], None, None, {}).parts
    return "\n".join(part for part in parts if isinstance(part, str))


@pytest.mark.parametrize(
    ("plan", "facts"),
    [
        (Plan("rock", "mwu"), "threw rock 100% of the time"),
        (Plan("rock", "mwu", settings={"exploration": 0.97}), "throws at random 97% of the time"),
        (Plan("cycler", "mwu", rounds=2), "takes 10 rounds to say why, and this was only 2"),
        (Plan("pattern", "frequency", seed=3), "Pattern spotter stayed a step ahead"),
    ],
)
def test_a_reason_is_worded_with_its_facts(plan, facts):
    assert facts in words(plan)


def test_every_reason_has_a_sentence_of_its_own(monkeypatch):
    said = set()
    for reason in Reason:
        monkeypatch.setattr(report, "why", lambda _leg, reason=reason: reason)
        said.add(words(Plan("rock", "mwu", rounds=2)))
    assert len(said) == len(Reason)


@pytest.mark.parametrize("game", PRESETS)
def test_the_longest_plan_of_every_game_fits_a_button_and_reads_back(game):
    settings = {"learning_rate": 0.0123457, "exploration": 1.23457e-100}
    mix = (12.3,) * PRESETS[game].shape[0]
    then = "always-defect" if game == "prisoners-dilemma" else "mindreader"
    plan = Plan("mix", "mwu", then, 10_000, 2**32 - 1, settings, game, mix)
    assert len(cards.AGAIN(plan_field(plan))) <= 100
    assert read_plan(plan_field(plan)) == plan


def test_a_dilemma_says_what_the_two_could_have_earned():
    said = words(Plan("always-defect", "always-defect", game="prisoners-dilemma"))
    assert "Together that is −6, and they could have had −2." in said
    assert "Together" not in words(Plan("grim", "tit-for-tat", game="prisoners-dilemma"))
    assert "Together" not in words(Plan("mwu", "mwu", game="penalty-kick"))


def test_the_chart_marks_the_equilibrium_that_the_card_names(monkeypatch):
    plan = Plan("mwu", "frequency", seed=62804, game="chicken")
    monkeypatch.setattr(pictures, "to_png", lambda figure: figure)
    plane = pictures.run_chart(plan, report.report(plan)[0]).axes[0]
    [stars] = [line.get_xydata().tolist() for line in plane.lines if line.get_marker() == "*"]
    named = [int(share) / 100 for share in re.findall(r"Swerve \d+% \((\d+)%\)", words(plan))]
    assert named in stars
    assert len(stars) == 3


def test_every_name_has_a_code_of_its_own():
    assert len(rules._KEYS) == len(rules._CODES)


def test_fixed_exploration_keeps_costing():
    plan = Plan("biased", "mwu", rounds=10_000)
    [leg], _files = report.report(plan)
    regret = leg.sides[1].regret_per_round
    assert (regret <= leg.bound_per_round).all()
    late = 2 * regret[-1] - regret[4999]
    assert late == pytest.approx(0.03, abs=0.003) == leg.exploring_cost
    assert "keeps costing 0.03 a round" in words(plan)
    assert "explores" not in words(Plan("biased", "mwu", settings={"exploration": 0}))


def test_two_learners_spiral_out_while_their_average_closes_in():
    [leg], _files = report.report(Plan("mwu", "mwu", rounds=4000, seed=1))
    for side in leg.sides:
        away = np.linalg.norm(side.odds - 1 / 3, axis=1)
        assert away[-400:].mean() > 2 * away[:400].mean()
        assert side.odds.mean(axis=0) == pytest.approx([1 / 3] * 3, abs=0.03)


def test_a_bound_that_says_nothing_is_left_out():
    assert "keeps it under" not in words(Plan("rock", "mwu", rounds=20))
    assert "keeps it under" not in words(Plan("rock", "frequency"))
    assert "keeps it under 0.32." in words(Plan("rock", "mwu"))
