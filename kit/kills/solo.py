"""People who play a tree or a group game alone, where a hand can take several steps."""

import re

from kit.kills.evidence import Turn, alt_text, named
from kit.kills.people import Player


class Soloist(Player):
    """Plays `/play` with a game whose options change from step to step."""

    def __init__(self, scene, guild, key):
        super().__init__(scene, guild)
        self.key = key

    @property
    def moves(self):
        """The step and the move of each button, by its label."""
        buttons = self.card.buttons.items() if self.card else ()
        return {label: named(self.card, label)[1:] for label, it in buttons if "throw:" in it}

    @property
    def in_game(self):
        return bool(self.moves)

    def after_outage(self):
        self.seen.hands_cut += "Fold" in self.moves
        super().after_outage()

    async def step(self):
        if not self.in_game:
            await self.run("play", game=self.key)
            return
        self.look()
        await self.read_seal()
        # Only a check can lead to a second step.
        checks = "Check" in self.moves and self.random.random() < 0.7
        label = "Check" if checks else self.random.choice([*self.moves])
        number, move = self.moves[label]
        turn = Turn(self.game, self.person.id, number)
        self.seen.press(turn, move)
        if await self.follow(await self.person.start_click(self.card, label)):
            self.seen.confirmed.add(turn)

    def look(self):
        if not self.in_game:
            return
        label = next(iter(self.moves))
        self.game, number, _ = named(self.card, label)
        alt = alt_text(self.card).replace("−", "-")
        hand = int(re.search(r"Round (\d+) of", self.card.text)[1])
        total = int(re.match(r"You (-?[\d,]+), ", alt)[1].replace(",", ""))
        held = "".join(re.findall(r"You: ([JQK])", alt))
        self.seen.boards[Turn(self.game, self.person.id, number)].add((hand, total, held))
