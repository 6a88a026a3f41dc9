"""A plan as its buttons carry it, and as the command that repeats it."""

from zlib import crc32

from bot.core.autoplay import USUAL_GAME, Plan
from bot.core.games.presets import PRESETS

_SETTING_ORDER = ("learning_rate", "exploration", "memory")
# An id holds 100 characters, which leaves no room for a whole key beside the longest options.
_CODES = {key: f"{crc32(key.encode()):08x}"[:4] for key in PRESETS}
_GAMES = {code: key for key, code in _CODES.items()}


def plan_field(plan: Plan) -> str:
    fields = [plan.player, plan.opponent, plan.then or "", str(plan.rounds), str(plan.seed)]
    fields += [f"{plan.settings[key]:g}" if key in plan.settings else "" for key in _SETTING_ORDER]
    if plan.mix or plan.game != USUAL_GAME:
        fields += [_CODES[plan.game], _shares(plan)]
    return ":".join(fields)


def read_plan(field: str) -> Plan:
    player, opponent, then, rounds, seed, *values = field.split(":")
    pairs = zip(_SETTING_ORDER, values, strict=False)
    settings = {name: float(value) for name, value in pairs if value}
    code, shares = values[len(_SETTING_ORDER) :] or (_CODES[USUAL_GAME], "")
    mix = tuple(map(float, shares.split("/"))) if shares else ()
    return Plan(player, opponent, then or None, int(rounds), int(seed), settings, _GAMES[code], mix)


def command(plan: Plan) -> str:
    given = {"player": plan.player, "opponent": plan.opponent, "then": plan.then}
    given |= {"game": plan.game if plan.game != USUAL_GAME else "", "mix": _shares(plan)}
    given |= {"rounds": str(plan.rounds), "seed": str(plan.seed)}
    given |= {name: f"{value:g}" for name, value in plan.settings.items()}
    return "/rps autoplay " + " ".join(f"{name}:{value}" for name, value in given.items() if value)


def _shares(plan: Plan) -> str:
    return "/".join(f"{share:g}" for share in plan.mix)
