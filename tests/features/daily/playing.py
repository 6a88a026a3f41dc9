from sqlalchemy import select

from bot.core.rps import MOVE_LETTERS, ROUNDS
from bot.db.tables.play import matches
from bot.features.daily import service
from bot.features.daily.rules.puzzle import Puzzle
from bot.features.daily.service import names, posts
from bot.services import stored_rounds


async def latest_game(world, person):
    own = select(matches).filter_by(player_id=person.id).order_by(matches.c.seq)
    return (await world.rows(own))[-1]


async def play_the_odds(world, person, card, shift=1, rounds=ROUNDS):
    """With a `shift` of 1, beat the opponent's likeliest throw; 0 ties it and 2 loses to it."""
    for _ in range(rounds):
        mix = stored_rounds.sealed(await latest_game(world, person)).mix
        card = await person.play(card, MOVE_LETTERS[(mix.index(max(mix)) + shift) % 3])
    return card


async def guess(world, person, card, right=True):
    settings = (await latest_game(world, person)).settings
    choices = Puzzle.from_key(settings["puzzle"]).choices
    rule = next(each for each in choices if (list(each) == settings["rule"]) == right)
    return await person.choose(card, "".join(MOVE_LETTERS[move] for move in rule))


async def solve(world, person, card=None, shift=1):
    card = card or await person.run("rps daily")
    return await guess(world, person, await play_the_odds(world, person, card, shift))


async def finish_quickly(ctx, person, guild_id, move=0):
    """Through the service, for players whose cards do not matter."""
    who = (ctx, person.id, guild_id)
    attempt = await service.start(*who)
    for number in range(1, ROUNDS + 1):
        await service.act(*who, attempt.match.id, number, move)
    return await service.guess(*who, attempt.match.id, attempt.rule)


async def use_its_tables(world):
    """Leaves a row in the tables of both the daily puzzle and the ladder."""
    await posts.turn_on(world.ctx, world.guild.id, world.channel.id)
    await names.agree(world.ctx, world.ann.id, world.guild.id, "ann")
    await world.tick()
    await world.ann.play(await world.ann.run("rps daily"), "RP")
    await world.ann.play(await world.ann.click(await world.ann.run("rps ladder"), "Play"), "RP")
