"""Discord's size limits, which every card that any test renders must pass."""


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


def check_limits(view, files):
    parts = list(_walk(view.to_components()))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert len(ids) == len(set(ids))
    assert all(1 <= len(custom_id) <= 100 for custom_id in ids)
    assert len(files) <= 10
    assert all(0 < len(file.fp.getvalue()) <= 10 * 2**20 for file in files)
    for part in parts:
        assert len(part.get("label") or "") <= 80
        assert len(part.get("placeholder") or "") <= 150
        if part["type"] == 1:
            assert 1 <= len(part["components"]) <= 5
        if part["type"] == 3:
            assert 1 <= len(part["options"]) <= 25
        for option in part.get("options", ()):
            assert 1 <= len(option["label"]) <= 100
            assert 1 <= len(option["value"]) <= 100
            assert len(option.get("description") or "") <= 100
        for item in part.get("items", ()):
            assert 1 <= len(item["description"]) <= 1024
