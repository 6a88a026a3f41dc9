import pytest

from bot.core.autoplay import Plan, Reason, run
from bot.features.autoplay import cards


def words(plan):
    parts = cards.run_card(plan, run(plan), None).parts
    return "\n".join(part for part in parts if isinstance(part, str))


@pytest.mark.parametrize(
    ("plan", "facts"),
    [
        (Plan("rock", "mwu"), "threw rock 100% of the time"),
        (Plan("rock", "mwu", settings={"exploration": 0.97}), "explores 97% of the time"),
        (Plan("cycler", "mwu", rounds=2), "takes 10 rounds to say why, and this was only 2"),
        (Plan("pattern", "frequency", seed=3), "Pattern spotter stayed a step ahead"),
    ],
)
def test_a_reason_is_worded_with_its_facts(plan, facts):
    assert facts in words(plan)


def test_every_reason_has_a_sentence_of_its_own(monkeypatch):
    said = set()
    for reason in Reason:
        monkeypatch.setattr(cards, "why", lambda _leg, reason=reason: reason)
        said.add(words(Plan("rock", "mwu", rounds=2)))
    assert len(said) == len(Reason)
