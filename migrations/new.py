"""Drafts the next migration from the tables: `python -m migrations.new "Add medals"`."""

import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from bot.app import SCHEMA
from bot.db.migrate import alembic_config

if __name__ == "__main__":
    config = alembic_config()
    config.set_main_option("file_template", "%%(rev)s_%%(slug)s")
    number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
    with create_engine("sqlite://").begin() as scratch:
        config.attributes["connection"] = scratch
        config.attributes["schema"] = SCHEMA
        command.upgrade(config, "head")
        command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
