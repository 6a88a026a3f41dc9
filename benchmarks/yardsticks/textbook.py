"""The floor plus what tutorials teach: an ORM transaction and a new matplotlib figure a click."""

import io
import os
from random import Random

from matplotlib.figure import Figure
from sqlalchemy import JSON, ForeignKey, select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from benchmarks.yardsticks.floor import Floor
from bot.core.rps import MOVE_KEYS, normalised


class _Base(DeclarativeBase):
    pass


class _Round(_Base):
    __tablename__ = "rounds"
    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    mix: Mapped[list] = mapped_column(JSON)


class _Game(_Base):
    __tablename__ = "games"
    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(index=True)
    weights: Mapped[list] = mapped_column(JSON)
    rounds: Mapped[list[_Round]] = relationship(lazy="selectin")


class _Textbook(Floor):
    async def setup_hook(self):
        engine = create_async_engine("sqlite+aiosqlite:///textbook.db")
        async with engine.begin() as connection:
            await connection.run_sync(_Base.metadata.create_all)
        self._sessions = async_sessionmaker(engine)
        self._random = Random(1)

    async def picture(self, interaction):
        latest = select(_Game).filter_by(player_id=interaction.user.id).order_by(_Game.id.desc())
        async with self._sessions.begin() as session:
            if not interaction.message:
                session.add(_Game(player_id=interaction.user.id, weights=[1, 1, 1]))
                return await super().picture(interaction)
            game = await session.scalar(latest.limit(1))
            game.rounds.append(_Round(mix=normalised(game.weights)))
            game.weights = [weight * self._random.uniform(0.9, 1) for weight in game.weights]
            mixes = [played.mix for played in game.rounds]
        figure = Figure(figsize=(8, 5.2), layout="tight")
        axes = figure.subplots()
        axes.plot(range(1, len(mixes) + 1), mixes, marker="o", label=MOVE_KEYS)
        axes.set(title="Its odds by round", xlabel="Round", ylabel="Probability")
        axes.legend()
        png = io.BytesIO()
        figure.savefig(png, format="png")
        return png.getvalue()


def main():
    _Textbook().run(os.environ["DISCORD_TOKEN"])
