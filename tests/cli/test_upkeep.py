"""`doctor`, `backup` and `copy-db`."""

import shutil

import pytest

from bot.cli import upkeep
from bot.core.errors import SetupError
from bot.db.address import parse_address
from bot.db.migrate import check_database, open_database
from bot.settings import Settings
from kit.databases import contents, execute, fill
from kit.standin import TOKEN
from kit.standin_payloads import APPLICATION


def using(address):
    return Settings(None, address, "INFO", None, None)


async def test_the_doctor_passes_a_new_install_and_changes_nothing(rpsbot, discord, tmp_path):
    status, [settings, database, token, policy, reports] = await rpsbot("doctor")
    assert status == 0
    assert settings.startswith("ok    Settings: From the environment alone")
    assert (
        database == f"ok    Database: {tmp_path / 'rpsbot.db'} will be created at the first start."
    )
    assert token.startswith("ok    Token: Signs in as ")
    assert TOKEN not in token
    assert not list(tmp_path.iterdir())
    assert set(discord.api.requests) == {"login", "application"}
    assert policy.startswith("warn  Privacy policy:")
    assert reports.startswith("warn  Reports:")


async def test_the_doctor_finds_the_links_and_a_line_that_sets_nothing(
    rpsbot, tmp_path, monkeypatch
):
    monkeypatch.setitem(APPLICATION, "privacy_policy_url", "https://example.org/privacy")
    (tmp_path / ".env").write_text("REPORT_URL=example.org/help\nMy own notes!")
    status, [_settings, notes, _database, _token, policy, reports] = await rpsbot("doctor")
    assert status == 0
    assert notes.startswith("warn  Settings: Line 2 of .env sets nothing")
    assert policy == "ok    Privacy policy: https://example.org/privacy"
    assert reports == "ok    Reports: https://example.org/help"


async def test_the_doctor_says_how_to_mend_each_fault(rpsbot, tmp_path):
    (tmp_path / "rpsbot.db").write_bytes(b"not a database" * 100)
    status, [_settings, database, token, last] = await rpsbot("doctor", DISCORD_TOKEN="wrong")
    assert status == 78
    assert database.startswith("FAIL  Database:")
    assert "restore a backup" in database
    assert token.startswith("FAIL  Token: Discord refused DISCORD_TOKEN: reset the token")
    assert last.startswith("Mend the database and the token")


async def test_a_sqlite_without_returning_is_refused(monkeypatch, tmp_path, capsys):
    address = f"sqlite:///{tmp_path / 'rpsbot.db'}"
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"SQLite 3\.34\.1, and the bot needs 3\.35"):
        await open_database(address)
    with pytest.raises(SetupError, match="Mend the database"):
        await upkeep.doctor(using(address))
    assert "FAIL  Database: This Python has SQLite 3.34.1" in capsys.readouterr().out
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 35, 0))
    await (await open_database(address)).close()


async def test_a_checkup_tells_a_databases_age_and_leaves_no_trace(address):
    url = parse_address(address)
    assert (await check_database(url)).endswith("is up to date.")
    await execute(address, "DELETE FROM alembic_version")
    assert (await check_database(url)).endswith("will be migrated at the next start.")
    await execute(address, "INSERT INTO alembic_version VALUES ('9000')")
    with pytest.raises(SetupError, match="newer release"):
        await check_database(url)


async def test_a_backup_made_during_play_restores_as_the_manual_says(rpsbot, discord, tmp_path):
    ann = discord.person()
    async with discord.bot(tmp_path):
        card = await ann.click(await ann.run("rps play"), "Rock")
        at_backup, buttons = card.text, card.buttons
        backup = tmp_path / "safe" / "monday.db"
        assert await rpsbot("backup", "safe/monday.db") == (0, [f"Backed up to {backup}"])
        await ann.click(card, "Paper")
    assert [file.name for file in backup.parent.iterdir()] == ["monday.db"]

    for name in ("rpsbot.db", "rpsbot.db-wal", "rpsbot.db-shm"):
        (tmp_path / name).rename(backup.parent / name)
    shutil.copy(backup, tmp_path / "rpsbot.db")
    async with discord.bot(tmp_path):
        card = await ann.run("rps play")
        assert card.buttons == buttons
        assert card.text.splitlines()[-1] == at_backup.splitlines()[-1]
        assert "Round 3 of 20" in (await ann.click(card, "Scissors")).text


async def test_a_backup_goes_beside_the_database_and_never_over_a_file(sqlite_address, tmp_path):
    rows = await fill(sqlite_address)
    upkeep.backup(using(sqlite_address), None)
    [backup] = tmp_path.glob("rpsbot-20*.db")
    assert await contents(f"sqlite:///{backup}") == rows
    for path, words in (("rpsbot.db", "already exists"), ("rpsbot.db/in.db", "Cannot write")):
        with pytest.raises(SetupError, match=words):
            upkeep.backup(using(sqlite_address), str(tmp_path / path))
    assert await contents(sqlite_address) == rows


async def test_a_path_that_ends_in_a_slash_is_a_folder(rpsbot, sqlite_address, tmp_path):
    folder = "rpsbot-1.1/"
    status, [said] = await rpsbot("backup", folder, DATABASE_URL=sqlite_address)
    [backup] = (tmp_path / folder).glob("rpsbot-20*.db")
    assert (status, said) == (0, f"Backed up to {backup}")


async def test_a_damaged_database_is_neither_passed_nor_backed_up(sqlite_address, tmp_path):
    await fill(sqlite_address, rows=200)
    with (tmp_path / "rpsbot.db").open("r+b") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)
    with pytest.raises(SetupError, match="restore a"):
        upkeep.backup(using(sqlite_address), str(tmp_path / "copy.db"))
    with pytest.raises(SetupError, match="restore a"):
        await check_database(parse_address(sqlite_address))
    assert not list(tmp_path.glob("copy*"))


def test_backing_up_postgresql_points_at_its_own_tool():
    pytest.importorskip("asyncpg")
    with pytest.raises(SetupError, match="pg_dump"):
        upkeep.backup(using("postgresql://db.invalid/games"), "copy.db")


async def test_a_missing_database_is_not_made_just_to_be_copied(tmp_path):
    missing = using(f"sqlite:///{tmp_path / 'missing.db'}")
    with pytest.raises(SetupError, match="There is no database"):
        upkeep.backup(missing, None)
    with pytest.raises(SetupError, match="There is no database"):
        await upkeep.copy_db(missing, f"sqlite:///{tmp_path / 'copy.db'}")
    assert not list(tmp_path.iterdir())


async def test_copy_db_shows_progress_and_says_what_comes_next(rpsbot, sqlite_address, databases):
    rows, target = await fill(sqlite_address), await databases.blank()
    status, [*bar, result, _next] = await rpsbot("copy-db", target, DATABASE_URL=sqlite_address)
    assert status == 0
    assert "Copying and checking" in "".join(bar)
    assert result.startswith(f"Copied {3 * len(rows)} rows to ")
    assert await contents(target) == rows
    with pytest.raises(SetupError, match="name another"):
        await upkeep.copy_db(using(target), target)
