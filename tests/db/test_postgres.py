"""A real PostgreSQL, with TLS and a pooler, as `.ci/with-postgres` provides."""

import os
import socket

import pytest
from sqlalchemy import make_url, text

from bot.core.errors import OutageError, SetupError
from bot.db.migrate import open_database
from kit.databases import needs_postgres
from kit.world import World

pytestmark = needs_postgres
CERTIFICATE = os.environ.get("TEST_POSTGRES_CERTIFICATE")
POOLER_PORT = os.environ.get("TEST_POOLER_PORT")


def changed(address, **parts):
    return make_url(address).set(**parts).render_as_string(hide_password=False)


@pytest.mark.skipif(not CERTIFICATE, reason="TEST_POSTGRES_CERTIFICATE is not set")
async def test_sslmode_is_obeyed(address):
    async def encrypted(**query):
        db = await open_database(changed(address, query=query))
        async with db.read() as connection:
            mine = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
            answer = await connection.scalar(mine)
        await db.close()
        return answer

    assert not await encrypted(sslmode="disable")
    assert await encrypted(sslmode="require", channel_binding="require")
    assert await encrypted(sslmode="verify-full", sslrootcert=CERTIFICATE)
    for untrusted in ({}, {"sslrootcert": "system"}):
        with pytest.raises(SetupError, match="set sslrootcert"):
            await encrypted(sslmode="verify-full", **untrusted)


@pytest.mark.skipif(not POOLER_PORT, reason="TEST_POOLER_PORT is not set")
async def test_migrating_and_playing_through_a_transaction_pooler(databases, worker):
    address = changed(await databases.blank(), port=int(POOLER_PORT))
    async with World(address, worker).running() as world:
        people = [world.person(f"player{number}") for number in range(5)]
        cards = [await person.run("rps play") for person in people]
        for _ in range(3):
            pairs = zip(people, cards, strict=True)
            await world.at_once(*((person, card, card.buttons["Rock"]) for person, card in pairs))
        assert all("Round 4 of 20" in card.text for card in cards)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"password": "wrong-secret"}, "check the user, password"),
        ({"password": "wrong%41secret"}, "write that as %25"),
        ({"password": "wrong${secret}"}, "only in .env"),
        ({"database": "missing"}, "create that database"),
        ({"query": {"colour": "blue"}}, "colour.*check its address"),
        ({"query": {"sslmode": "please"}}, "sslmode.*check its address"),
        ({"query": {"connect_timeout": "soon"}}, "soon.*check its address"),
        ({"query": {"sslmode": "verify-ca", "sslrootcert": "missing.crt"}}, "certificate file"),
        ({"query": {"options": "-c default_transaction_read_only=on"}}, "may create tables"),
    ],
)
async def test_a_mistaken_address_needs_mending(databases, parts, words):
    address = changed(await databases.blank(), **parts)
    with pytest.raises(SetupError, match=words) as caught:
        await open_database(address)
    assert not isinstance(caught.value, OutageError)
    assert make_url(address).password not in str(caught.value)


@pytest.mark.database
@pytest.mark.parametrize("listening", [False, True])
async def test_a_server_that_is_down_or_silent_is_an_outage(listening):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"postgresql://me@127.0.0.1:{port.getsockname()[1]}/games?connect_timeout=0.2"
        with pytest.raises(OutageError, match="check that the server is running"):
            await open_database(address)
