"""What Discord sends, with all of its fields, since parsing them is part of a click's cost."""

import hashlib
import itertools
import secrets
from typing import NamedTuple

APPLICATION_ID = 1_300_000_000_000_000_001
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5

# Places that have not added the bot. The group DM is built as a server, then stripped.
OTHER_SERVER, GROUP_DM = 1 << 60, 1 << 61
# A server that has added the commands without the `bot` scope, and someone's DM with the bot.
COMMANDS_ONLY, BOT_DM = 3 << 59, 3 << 60

WHEN = "2026-01-05T12:00:00.000000+00:00"
_PERMISSIONS = "2248473465835073"
# Embed Links, Attach Files and Mention Everyone.
_IN_DMS = str(1 << 14 | 1 << 15 | 1 << 17)
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


class Resolved(NamedTuple):
    """An option that is given by id, such as a person or an attachment."""

    type: int
    kind: str
    payload: dict


def user(user_id, **more):
    return {
        "id": str(user_id),
        "username": f"player{user_id % 10**6}",
        "global_name": f"Player {user_id % 10**6}",
        "discriminator": "0",
        "avatar": hashlib.sha256(str(user_id).encode()).hexdigest()[:32],
        "public_flags": 0,
        **dict.fromkeys(("avatar_decoration_data", "collectibles", "clan", "primary_guild")),
        **more,
    }


BOT = user(APPLICATION_ID, username="rpsbot", global_name=None, bot=True)
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "rpsbot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(APPLICATION_ID + 1),
    "verify_key": "0" * 64,
    "flags": 0,
    "integration_types_config": {"0": {}, "1": {}},
}


def member(person):
    return {
        "user": person,
        "roles": [],
        "joined_at": WHEN,
        "permissions": _PERMISSIONS,
        "flags": 0,
        **dict.fromkeys(("deaf", "mute", "pending"), False),
        **dict.fromkeys(("avatar", "banner", "nick", "premium_since")),
        "communication_disabled_until": None,
    }


def role(role_id, position=1):
    colours = {"colors": {"primary_color": 0}, "flags": 0}
    named = {"id": str(role_id), "name": f"role-{position}", "position": position}
    return named | colours | {"permissions": _PERMISSIONS}


def channel(guild_id, number=0):
    return {
        "id": str(guild_id + 1 + number),
        "guild_id": str(guild_id),
        "type": 0,
        "name": f"games-{number}",
        "topic": "Play here, and leave the other channels in peace",
        "position": number,
        "permission_overwrites": [],
        "permissions": _PERMISSIONS,
        "rate_limit_per_user": 0,
        "nsfw": False,
        "flags": 0,
        "parent_id": None,
        "last_message_id": str(guild_id + 999),
    }


def guild(guild_id):
    """A middling server: 20 channels and 10 roles."""
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id % 10**6}",
        "owner_id": APPLICATION["owner"]["id"],
        "unavailable": False,
        "member_count": 200,
        "preferred_locale": "en-GB",
        "features": ["COMMUNITY", "NEWS"],
        "roles": [role(guild_id + 100 * number, number) for number in range(10)],
        "channels": [channel(guild_id, number) for number in range(20)],
        "members": [member(BOT)],
        **{name: [] for name in ("emojis", "stickers", "threads", "voice_states", "presences")},
    }


def command(name, options, focused=None):
    """The data of a slash command, such as "rps play". `focused` is an option being typed."""
    top, *below = name.split()
    given, by_id = [], {}
    for option, value in options.items():
        if isinstance(value, Resolved):
            by_id.setdefault(value.kind, {})[value.payload["id"]] = value.payload
            given.append({"name": option, "type": value.type, "value": value.payload["id"]})
        else:
            given.append({"name": option, "type": _OPTION_TYPES[type(value)], "value": value})
        if option == focused:
            given[-1]["focused"] = True
    for depth, word in enumerate(reversed(below)):
        given = [{"name": word, "type": 1 + depth, "options": given}]
    data = {"id": str(APPLICATION_ID + 2), "name": top, "type": 1, "options": given}
    return data | {"resolved": by_id} if by_id else data


def submission(form, typed):
    """The data of a form, whose fields keep their text unless `typed` has more for their id."""
    labels = []
    for label in form["components"]:
        if "content" in label:
            labels.append({"type": 10})  # Discord sends back a form's text without its content.
            continue
        key, text = label["component"]["custom_id"], label["component"].get("value", "")
        field = {"type": 4, "custom_id": key, "value": typed.get(key, text)}
        labels.append({"type": 18, "component": field})
    return {"custom_id": form["custom_id"], "components": labels}


def interaction(interaction_id, kind, user_id, guild_id, data, clicked=None):
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "token": secrets.token_urlsafe(160),
        "version": 1,
        "data": data,
        "member": member(user(user_id)),
        "guild_id": str(guild_id),
        "guild": {"id": str(guild_id), "locale": "en-GB", "features": ["COMMUNITY", "NEWS"]},
        "channel_id": channel(guild_id)["id"],
        "channel": channel(guild_id),
        "locale": "en-GB",
        "guild_locale": "en-GB",
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(guild_id)},
        "context": 0,
        "entitlements": [],
        "entitlement_sku_ids": [],
        **({"message": clicked} if clicked else {}),
    }


def through_user_install(payload, *, group_dm):
    """The interaction as it comes from a server that has not added the bot, or a group DM."""
    person = payload["member"]["user"]
    earlier = payload.get("message", {}).get("interaction_metadata", {})
    owners = earlier.get("authorizing_integration_owners", {"1": person["id"]})
    payload = payload | {"authorizing_integration_owners": owners}
    if not group_dm:
        return payload
    group = {"id": payload["channel_id"], "type": 3, "owner_id": owners["1"]}
    return _outside_servers(payload) | {"channel": group, "context": 2}


def in_bot_dm(payload):
    dm = {"id": payload["channel_id"], "type": 1, "recipients": [payload["member"]["user"]]}
    owners = {"authorizing_integration_owners": {"0": "0"}}
    return _outside_servers(payload) | owners | {"channel": dm, "context": 1}


def _outside_servers(payload):
    dropped = ("guild_id", "guild", "guild_locale", "member")
    kept = {key: value for key, value in payload.items() if key not in dropped}
    return kept | {"user": payload["member"]["user"], "app_permissions": _IN_DMS}


def message(message_id, channel_id, flags, cause=None):
    """An empty message. `cause` is the interaction that it answers."""
    made = {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "content": "",
        "timestamp": WHEN,
        "edited_timestamp": None,
        "flags": flags,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{name: [] for name in ("components", "attachments", "embeds", "mentions")},
        "mention_roles": [],
    }
    if cause is None:
        return made
    person = cause.get("user") or cause["member"]["user"]
    origin = {"id": cause["id"], "type": cause["type"], "user": person}
    origin["name"] = cause["data"].get("name", "")
    owners = {"authorizing_integration_owners": cause["authorizing_integration_owners"]}
    return made | {
        "type": 20,
        "application_id": str(APPLICATION_ID),
        "webhook_id": str(APPLICATION_ID),
        "interaction": origin,
        "interaction_metadata": origin | owners,
    }


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def resolved(components, channel_id, folder, upload_ids):
    """Components as Discord hands them back: numbered, with uploads turned into links.

    `folder` is the address under which the stand-in serves the message's files.
    """
    for number, component in zip(itertools.count(1), walk(components)):
        component.setdefault("id", number)
        if "file" in component:
            name = component["file"]["url"].removeprefix("attachment://")
            component |= {"name": name, "file": {"url": f"{folder}/{name}?ex=695cf8c0&"}}
        for item in component.get("items", ()):
            name = item["media"]["url"].removeprefix("attachment://")
            upload = upload_ids[name]
            path = f"attachments/{channel_id}/{upload}/{name}"
            signed = f"{path}?ex=695cf8c0&is=695ba740&hm={secrets.token_hex(32)}&"
            item["media"] = {
                "id": upload,
                "attachment_id": upload,
                "url": f"https://cdn.invalid/{signed}",
                "proxy_url": f"https://media.invalid/{signed}",
                "width": 800,
                "height": 520,
                "content_type": "image/png",
                "placeholder": secrets.token_urlsafe(21),
                "placeholder_version": 1,
                "content_scan_metadata": {"version": 1, "flags": 0},
                "loading_state": 2,
                "flags": 0,
            }
    return components
