"""A plan as text: in a button id, in the command that repeats it, and in a typed mix."""

import re
from fractions import Fraction
from zlib import crc32

from bot.core.autoplay import DEFAULT_GAME, Plan
from bot.core.errors import N_, UserError
from bot.core.games.presets import PRESETS
from bot.core.opponents.catalog import EVERYONE
from bot.core.scripts import SCRIPTS

LONG_RUN = 1000
"""Enough rounds for two learners to circle Nash play a few times."""
_SHARE = re.compile(r"\d{1,9}(\.\d{0,20})?|\.\d{1,20}|\d{1,9}/[1-9]\d{0,8}")
_SETTING_ORDER = ("learning_rate", "exploration", "memory")
# A button id is limited to 100 characters, so it holds short hashes of the games and the players.
_CODES = {key: f"{crc32(key.encode()):08x}"[:4] for key in (*PRESETS, *SCRIPTS, *EVERYONE)} | {
    "": ""
}
_KEYS = {code: key for key, code in _CODES.items()}


def usual_rounds(plan: Plan) -> int:
    return LONG_RUN if plan.is_two_learners else Plan.rounds


def plan_field(plan: Plan) -> str:
    """The plan without its typed table, which is kept on the card."""
    keys = (plan.player, plan.opponent, plan.then or "", plan.game)
    fields = [*(_CODES[key] for key in keys), str(plan.rounds), str(plan.seed)]
    fields += [f"{plan.settings[key]:g}" if key in plan.settings else "" for key in _SETTING_ORDER]
    return ":".join([*fields, _shares(plan)])


def read_plan(field: str) -> Plan:
    fields = field.split(":")
    player, opponent, then, game = (_KEYS[code] for code in fields[:4])
    rounds, seed, *values, shares = fields[4:]
    pairs = zip(_SETTING_ORDER, values, strict=True)
    settings = {name: float(value) for name, value in pairs if value}
    mix = tuple(map(float, shares.split("/"))) if shares else ()
    return Plan(player, opponent, then or None, int(rounds), int(seed), settings, game, mix)


def command(plan: Plan) -> str:
    given = {"player": plan.player, "opponent": plan.opponent, "then": plan.then}
    given |= {"game": plan.game if plan.game != DEFAULT_GAME else "", "mix": _shares(plan)}
    given |= {"rounds": str(plan.rounds), "seed": str(plan.seed)}
    given |= {name: f"{value:g}" for name, value in plan.settings.items()}
    return "/rps autoplay " + " ".join(f"{name}:{value}" for name, value in given.items() if value)


def _shares(plan: Plan) -> str:
    return "/".join(f"{share:g}" for share in plan.mix)


def read_mix(text: str) -> tuple[float, ...]:
    """Read percentages, to one decimal, from `40/40/20`, `2:2:1`, `0.4, 0.6` or `1/3 2/3`."""
    bare = re.sub(r"\s*/\s*", "/", text.replace("%", " ").strip("()[] "))
    # A comma is a decimal mark only if some other character separates the shares.
    bare = re.sub(r",\s+", " ", bare)
    bare = bare.replace(",", "." if re.search(r"[\s/:;]", bare) else " ")
    words = re.split(r"[\s:;]+", bare)
    if len(words) == 1:
        words = bare.split("/")
    shares = [Fraction(word) for word in words if _SHARE.fullmatch(word)]
    if len(shares) < len(words) or not any(shares):
        raise UserError(N_("Give `mix` as a share for each option, such as `40/40/20`."))
    total = sum(shares, Fraction(0))
    # 33/33/33 is only rounding. 50/30/30 is a typo, and we cannot tell which share is wrong.
    if ("%" in text or 80 <= total <= 120) and abs(total - 100) > len(shares) / 2:
        sentence = N_("Those shares add up to {total:g}%. Make them add up to 100.")
        raise UserError(sentence, total=float(total))
    tenths = [round(1000 * share / total) for share in shares]
    # Percentages with one decimal are not rescaled, so a printed mix reads back unchanged.
    if abs(total - 100) <= len(shares) / 20 and all(10 * share % 1 == 0 for share in shares):
        tenths = [int(10 * share) for share in shares]
    return tuple(each / 10 for each in tenths)
