"""`/homework`, its buttons, its post and the timer that ends old courses."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.chat.interaction import Bot
from bot.chat.posting import Poster, RenderedPost
from bot.chat.timers import Timer
from bot.features.homework.cards import student as cards
from bot.features.homework.commands import student, teacher
from bot.features.homework.service import privacy, teaching
from bot.services import languages
from bot.services.outbox import Post


async def _draw(bot: Bot, post: Post) -> RenderedPost | None:
    if assignment := await teaching.for_post(bot.ctx, post.subject.id):
        await languages.set_server_locale(bot.ctx, assignment.guild_id)
        return RenderedPost(cards.post_card(assignment))
    guild = getattr(bot.get_channel(post.channel_id), "guild", None)
    await languages.set_server_locale(bot.ctx, guild and guild.id)
    return None if post.unsent else RenderedPost(cards.closed_card(), final=True)


FEATURE = Feature(
    commands=(teacher.homework,),
    buttons=Buttons(student.BUTTONS, teacher.BUTTONS),
    timers=(lambda _bot: Timer(teaching.expiring, teaching.close_course),),
    poster=Poster(
        teaching.FEATURE,
        _draw,
        key=lambda post: cards.START(post.subject.id),
        is_optional=lambda _post: True,
    ),
    store=privacy.STORE,
)
