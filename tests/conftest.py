import gc
import logging

import pytest
from discord import InteractionResponse, ui
from hypothesis import settings

from bot.chat.cards import Card
from kit.databases import SERVER, Files, Server, open_quick
from kit.limits import check_form, check_limits, check_suggestions
from kit.worker import thrifty_worker
from kit.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def worker():
    worker = thrifty_worker()
    yield worker
    worker.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "databases" in item.fixturenames:
            item.add_marker("database")
        if {"rpsbot", "own_worker"} & set(item.fixturenames):
            item.add_marker("processes")


def pytest_collection_finish():
    # All that is loaded by now lasts, so no collection need walk it again.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture
async def databases(tmp_path, tmp_path_factory):
    """Makes databases: PostgreSQL if TEST_POSTGRES_URL names a server, and otherwise SQLite."""
    if not SERVER:
        yield Files(tmp_path, tmp_path_factory.getbasetemp())
        return
    server = Server()
    yield server
    await server.drop_all()


@pytest.fixture
async def address(databases):
    """An empty database, already migrated."""
    return await databases.migrated()


@pytest.fixture
async def sqlite_address(tmp_path, tmp_path_factory):
    """As `address`, for a test that needs a file."""
    return await Files(tmp_path, tmp_path_factory.getbasetemp()).migrated()


@pytest.fixture
async def world(address, worker):
    async with World(address, worker, open_quick, translate_commands=False).running() as world:
        yield world


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.messages = []

    def emit(self, record):
        self.messages.append(self.format(record))


@pytest.fixture(autouse=True)
def logged_errors():
    """Any error logged fails the test. One that expects errors checks them, then clears them."""
    handler = _Errors()
    logging.getLogger().addHandler(handler)
    yield handler.messages
    logging.getLogger().removeHandler(handler)
    assert not handler.messages, "\n".join(handler.messages)


@pytest.fixture(autouse=True)
def _cards_fit_discords_limits(monkeypatch):
    render = Card.render

    def checked(card):
        rendered = render(card)
        check_limits(*rendered)
        return rendered

    monkeypatch.setattr(Card, "render", checked)


@pytest.fixture(autouse=True)
def _forms_and_suggestions_fit_discords_limits(monkeypatch):
    to_dict, autocomplete = ui.Modal.to_dict, InteractionResponse.autocomplete

    def checked_form(form):
        check_form(payload := to_dict(form))
        return payload

    async def checked_suggestions(response, choices):
        check_suggestions([choice.to_dict() for choice in choices])
        await autocomplete(response, choices)

    monkeypatch.setattr(ui.Modal, "to_dict", checked_form)
    monkeypatch.setattr(InteractionResponse, "autocomplete", checked_suggestions)
