"""Settings, however they were typed or saved."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from dotenv import dotenv_values
from hypothesis import given
from hypothesis import strategies as st

from bot import settings
from bot.core.errors import SetupError
from bot.db.address import parse_address, sqlite_file

TOKEN = "MTIz.abc_DEF-456"
CLEAN = f"DISCORD_TOKEN={TOKEN}\n# Café\nDATABASE_URL=sqlite:///josé.db\nLOG_LEVEL=DEBUG\n"
EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def load(tmp_path):
    def load(text="", encoding="utf-8", **environment):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return settings.load(environment, tmp_path / ".env")

    return load


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_any_editors_file_reads_alike(load, encoding, newline):
    expected = settings.Settings(TOKEN, "sqlite:///josé.db", "DEBUG", None, None)
    assert load(CLEAN.replace("\n", newline), encoding) == expected


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [("en_GB", "cp1252", "josé£3"), ("pl_PL", "cp1250", "Łódź"), ("ru_RU", "cp1251", "игры")],
)
def test_the_systems_code_page_is_read(load, monkeypatch, language, encoding, name):
    monkeypatch.setenv("LANGUAGE", language)
    for saved_as in (encoding, "utf-8"):
        address = f"sqlite:///{name}.db"
        assert load(f"DATABASE_URL={address}\r\n", saved_as).database_url == address


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "line",
    [
        '"DATABASE_URL=sqlite:///secret.db" ',
        "'DATABASE_URL=sqlite:///secret.db'",
        "“DATABASE_URL=sqlite:///secret.db”",
        '$env:DATABASE_URL="sqlite:///secret.db"',
        "DATABASE URL=sqlite:///secret.db",
        "database-url=sqlite:///secret.db",
        "DATABSE_URL=sqlite:///secret.db",
        "DATABASE_URL sqlite:///secret.db",
        "DATABSE_URL: sqlite:///secret.db",
        'OTHER="open\nDATABASE_URL="sqlite:///secret.db"',
        "- DATABASE_URL=sqlite:///secret.db",
        'DATABASE_URL="sqlite:///secret.db" mine',
        "postgresql://u:secret@host/name?sslmode=require",
        "DATABASE_URL=sqlite:///${secret}/rpsbot.db",
        "DATABASE_URL=sqlite:///${secret/rpsbot.db",
        "DATABASE_URL=postgresql://u:${secret}@host/name",
        "DISCORD_TOKEN=${DISCORD_TOKEN}",
    ],
)
def test_a_line_that_cannot_be_used_is_given_by_its_number_alone(load, line, newline):
    with pytest.raises(SetupError, match="line 5 of") as caught:
        load(f'# Mine\n\nKEY="two\nlines"\n{line}\nLOG_LEVEL=INFO\n'.replace("\n", newline))
    assert "secret" not in str(caught.value)


def test_on_windows_the_code_page_comes_from_the_system(load, monkeypatch):
    monkeypatch.setattr(settings, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(settings.locale, "getencoding", lambda: "cp1250")
    assert load("DATABASE_URL=sqlite:///Łódź.db", "cp1250").database_url == "sqlite:///Łódź.db"


@pytest.mark.parametrize("use", ["${DIR}", "${DIR:-data}"])
def test_an_unset_variable_on_an_earlier_line_stops_the_start(load, use):
    with pytest.raises(SetupError, match=r"line 2 of .* is not set"):
        load(f"DIR=${{GONE}}/x\nDATABASE_URL=sqlite:///{use}/rpsbot.db")


def test_a_line_added_in_another_encoding_is_not_skipped(tmp_path):
    added = "DATABASE_URL=sqlite:///games.db\r\n".encode("utf-16-le")
    (tmp_path / ".env").write_bytes(EXAMPLE.read_bytes() + added)
    with pytest.raises(SetupError, match=r"as UTF-8|line \d+ of"):
        settings.load({}, tmp_path / ".env")


def test_headings_and_other_programs_lines_do_not_stop_the_start(load):
    others = 'KEY="a\nb"\nOLD_DATABASE_URL=${GONE}\nDATABASE_URL2=x\nDISCORD_TOKN=x\nnpm.x=1'
    config = load(f"Set the log level below\n=====\n{others}\nDISCORD_TOKEN='MT\nIz'")
    assert (config.token, config.database_url) == ("MTIz", load().database_url)
    assert [warning.split()[1] for warning in config.warnings] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("DATABASE_URL=sqlite:///${HOME}/a.db", "sqlite:////home/jo/a.db"),
        ("DIR=${HOME}/x\nDATABASE_URL='sqlite:///${DIR}/a.db'", "sqlite:////home/jo/x/a.db"),
        ("DATABASE_URL=sqlite:///${DIR:-data}/a.db", "sqlite:///data/a.db"),
        ("U=jo\nP=pw\nDATABASE_URL=postgres://${U}:${P}@host/${U}", "postgres://jo:pw@host/jo"),
        ("DATABASE_URL=postgres://${U:-jo}:a$b@host/n", "postgres://jo:a$b@host/n"),
    ],
)
def test_variables_are_filled_in(load, text, address):
    assert load(text, HOME="/home/jo").database_url == address
    assert load(text, DATABASE_URL="sqlite:///b.db").database_url == "sqlite:///b.db"


@pytest.mark.parametrize("folder", ["${HOME}", "$HOME", "%APPDATA%"])
def test_a_folder_named_like_a_variable_is_kept_but_never_made(load, monkeypatch, tmp_path, folder):
    monkeypatch.chdir(tmp_path)
    address = f"sqlite:///{folder}/rpsbot.db"
    with pytest.raises(SetupError, match="nothing has filled in"):
        load(DATABASE_URL=address)
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "rpsbot.db").touch()
    assert load(f"DATABASE_URL={address}", HOME="/home/jo").database_url == address


def test_a_link_needs_no_scheme(load):
    config = load("REPORT_URL=discord.gg/abc\nPRIVACY_POLICY_URL=http://example.org/a#b")
    assert config.report_url == "https://discord.gg/abc"
    assert config.privacy_policy_url == "http://example.org/a#b"


@given(st.lists(st.text("AB=#'\" \\${}:é", max_size=12), max_size=4))
def test_no_other_line_can_hide_a_setting(tmp_path_factory, others):
    file = tmp_path_factory.getbasetemp() / "property.env"
    file.write_text("\n".join([*others, "DATABASE_URL=sqlite:///a.db"]), "utf-8")
    assert settings.load({}, file).database_url == "sqlite:///a.db"


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}  ",
        "DISCORD_TOKEN=\u00a0{}\u00a0",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN=" bot  {} "',
        "export DISCORD_TOKEN={}",
        "discord_token={} # mine",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "My settings, do not share\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_as_people_paste_it(load, line):
    assert load(line.format(TOKEN)).token == TOKEN


def test_the_environment_wins_unless_it_is_blank(load):
    config = load(CLEAN, DISCORD_TOKEN='"Bot other"', LOG_LEVEL=" ")
    assert (config.token, config.log_level) == ("other", "DEBUG")


def test_a_password_keeps_its_signs_and_is_never_shown(load):
    address = "postgresql://u:pa$HOME#s@host/name"
    config = load(f"DATABASE_URL={address}\nDISCORD_TOKEN={TOKEN}")
    assert config.database_url == address
    assert "HOME" not in repr(config)
    assert TOKEN not in repr(config)


def test_the_example_lists_every_setting_at_its_default(tmp_path):
    assert list(dotenv_values(EXAMPLE)) == list(settings.NAMES)
    assert settings.load({}, EXAMPLE) == settings.load({}, tmp_path / ".env")


def test_the_default_database_may_be_in_any_folder(monkeypatch, tmp_path):
    folder = tmp_path / "Zoë 100%20"
    monkeypatch.setattr(settings, "user_data_path", lambda *_, **__: folder)
    address = settings.load({}, tmp_path / ".env").database_url
    assert sqlite_file(parse_address(address)) == folder / "rpsbot.db"


@pytest.mark.parametrize(
    ("ids", "expected"),
    [("", None), ("3", [3]), ("0-2", [0, 1, 2]), ("5, 1 – 2,2", [1, 2, 5]), ("6 7", [6, 7])],
)
def test_shards(load, ids, expected):
    config = load(SHARD_COUNT="8", SHARD_IDS=ids)
    assert (config.shard_count, config.shard_ids) == (8, expected)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("DISCORD_TOKEN=secret…", "copy it again"),
        ("DISCORD_TOKEN: secret", "NAME=value"),
        ("set DISCORD_TOKEN=secret", "NAME=value"),
        ('DATABASE_URL="postgresql://u:secret@host/name', "NAME=value"),
        (r'DATABASE_URL="sqlite:///C:\rpsbot\new.db"', "with / between folders"),
        ("DATABASE_URL=postgresql://u:a${secret}b@host/name", "write . as %24"),
        ("REPORT_URL=secret@example.org", "cannot open an email"),
        ("PRIVACY_POLICY_URL=ask me", "address of a web page"),
        ("LOG_LEVEL=loud", "DEBUG, INFO"),
        ("SHARD_COUNT=0", "from 1 up"),
        ("SHARD_COUNT=two", "from 1 up"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=4\nSHARD_IDS=1-4", "from 0 to 3"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "from 0 to 3"),
        ("SHARD_COUNT=4\nSHARD_IDS=,", "from 0 to 3"),
    ],
)
def test_a_mistake_is_named_without_its_value(load, text, words):
    with pytest.raises(SetupError, match=words) as caught:
        load(text)
    assert "secret" not in str(caught.value)


def test_notepads_extra_ending_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").touch()
    with pytest.raises(SetupError, match="rename it"):
        settings.load({}, tmp_path / ".env")


def test_a_folder_called_env_is_not_settings(tmp_path):
    (tmp_path / ".env").mkdir()
    assert settings.load({"DISCORD_TOKEN": TOKEN}, tmp_path / ".env").token == TOKEN


@given(st.text("0123456789-–, x²"))
def test_shard_ids_are_in_range_or_refused(ids):
    try:
        config = settings.load({"SHARD_COUNT": "12", "SHARD_IDS": ids}, EXAMPLE)
    except SetupError:
        return
    assert set(config.shard_ids or [0]) <= set(range(12))
    assert bool(config.shard_ids) == bool(ids.strip())


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("LOGLEVEL=debug", 1),
        ("log-level=debug", 1),
        ("REPORT_URI=/csp", 1),
        ("spring.database.url=x", 0),
    ],
)
def test_a_line_that_may_be_another_programs_and_risks_nothing_stops_no_start(
    tmp_path, line, warned
):
    (file := tmp_path / ".env").write_text(f"DISCORD_TOKEN=abc\n{line}\n", encoding="utf-8")
    assert ["line 2" in each.lower() for each in settings.load({}, file).warnings] == [
        True
    ] * warned
