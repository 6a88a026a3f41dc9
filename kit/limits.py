"""Discord's documented limits on messages, forms and commands. A breach fails an assertion."""

import re

_ROW, _BUTTON, _MENU, _TEXT_INPUT, _SECTION, _TEXT, _FILE, _LABEL = 1, 2, 3, 4, 9, 10, 13, 18
_ONE_LINE = 1
# Discord renames any other file, and the card's reference to it then finds nothing.
_FILE_NAME = re.compile(r"[A-Za-z0-9_.-]+")
_COMMAND_NAME = re.compile(r"[-_a-z0-9]{1,32}")


def _walk(parts, *keys):
    for part in parts:
        yield part
        for key in keys:
            yield from _walk(part.get(key) or (), *keys)


def _within(text, longest):
    return bool(text.strip()) and len(text) <= longest


def _check_distinct(names):
    assert len(names) == len(set(names)), names
    assert all(_within(name, 100) for name in names), names


def check_limits(view, files):
    """For every card that any test renders."""
    check_message(view.to_components(), {file.filename: file.fp.getvalue() for file in files})
    assert len(files) == len({file.filename for file in files})


def check_message(components, files):
    """`files` has each upload's bytes, by its name."""
    parts = list(_walk(components, "components"))
    parts += [part["accessory"] for part in parts if "accessory" in part]
    assert len(parts) <= 40
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    _check_distinct([part["custom_id"] for part in parts if "custom_id" in part])
    numbers = [part["id"] for part in parts if part.get("id")]
    assert len(numbers) == len(set(numbers))
    assert len(files) <= 10
    for name, content in files.items():
        assert _FILE_NAME.fullmatch(name), name
        assert 0 < len(content) <= 10 * 2**20
    for part in parts:
        _check_part(part, files)


def _check_part(part, files):
    assert len(part.get("placeholder") or "") <= 150
    if "min_values" in part:
        # Discord says that it ignores `required` in a message, but also that this must hold.
        assert int(part.get("required", True)) <= part["min_values"] <= part["max_values"] <= 25
        assert len(part.get("default_values", ())) <= part["max_values"]
    if part["type"] == _ROW:
        assert 1 <= len(part["components"]) <= 5
    elif part["type"] == _SECTION:
        assert 1 <= len(part["components"]) <= 3
    elif part["type"] == _BUTTON:
        assert _within(part.get("label") or "", 80), part
        assert len(part.get("url") or "") <= 512
    elif part["type"] == _MENU:
        assert 1 <= part.get("max_values", 1) <= len(part["options"]) <= 25
        assert sum(bool(each.get("default")) for each in part["options"]) <= part["max_values"]
        _check_distinct([option["value"] for option in part["options"]])
        for option in part["options"]:
            assert _within(option["label"], 100), option
            assert len(option.get("description") or "") <= 100
    elif part["type"] == _TEXT:
        assert part["content"].strip()
    elif part["type"] == _FILE:
        assert part["file"]["url"].removeprefix("attachment://") in files
    for item in part.get("items", ()):
        assert 1 <= len(item["description"]) <= 1024
        assert item["media"]["url"].removeprefix("attachment://") in files


def check_form(form):
    assert _within(form["title"], 45), form["title"]
    assert _within(form["custom_id"], 100)
    assert 1 <= len(form["components"]) <= 5
    assert all(_within(part["content"], 4000) for part in form["components"] if "content" in part)
    labels = [part for part in form["components"] if "content" not in part]
    _check_distinct([label["component"]["custom_id"] for label in labels])
    for label in labels:
        field = label["component"]
        assert (label["type"], field["type"]) == (_LABEL, _TEXT_INPUT)
        assert _within(label["label"], 45), label["label"]
        assert len(label.get("description") or "") <= 100, label["description"]
        assert len(field.get("value") or "") <= field.get("max_length", 4000) <= 4000
        assert len(field.get("placeholder") or "") <= 100
        assert field["style"] != _ONE_LINE or "\n" not in field.get("value", "")


def check_suggestions(choices):
    """An answer to autocomplete."""
    assert len(choices) <= 25
    for choice in choices:
        assert _within(choice["name"], 100), choice
        assert len(str(choice["value"])) <= 100, choice


def check_commands(commands):
    for kind, most in ((1, 100), (2, 15), (3, 15)):
        assert sum(command.get("type", 1) == kind for command in commands) <= most
    for command in commands:
        if command.get("type", 1) != 1:
            # A right-click command has only a name.
            names = [command["name"], *(command.get("name_localizations") or {}).values()]
            assert all(_within(name, 32) for name in names), names
            continue
        size = 0
        for part in _walk([command], "options", "choices"):
            is_choice = "value" in part
            key = "name" if is_choice else "description"
            texts = [part[key], *(part.get(f"{key}_localizations") or {}).values()]
            assert all(_within(text, 100) for text in texts), texts
            assert is_choice or _COMMAND_NAME.fullmatch(part["name"])
            assert not (part.get("autocomplete") and part.get("choices"))
            for inner in (part.get("options") or (), part.get("choices") or ()):
                assert len(inner) <= 25
                _check_distinct([each["name"] for each in inner])
            # Of each field, only the longest translation counts.
            size += max(map(len, texts)) + len(str(part.get("value", part["name"])))
        assert size <= 8000, command["name"]
