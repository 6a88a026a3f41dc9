"""Random bots for the arena's tests and benchmark."""

from dataclasses import replace

from bot.features.arena.rules.designs import LEARNERS, Design
from bot.features.arena.rules.house import FACES


def random_design(sport, random):
    brain = random.choice([*sport.cues, *LEARNERS])
    design = Design(sport.key, "A bot", random.choice(list(FACES)), "").with_brain(brain)
    if design.learns:
        return design
    plays = {slot: random.choice(sport.plays) for slot in design.slots}
    return replace(design, plays=plays, slip=random.choice([0, 0, 5, 10, 25]))
