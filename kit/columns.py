"""Finds the columns that an export misses and those that a delete leaves, by trying each."""

from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime, timedelta

from sqlalchemy import select, update

from bot.features.privacy import service


async def rows_by_table(world, tables):
    return {table: [row._asdict() for row in await world.rows(select(table))] for table in tables}


def personal_rows(rows, people):
    """By table, each row that is about someone, with their id.

    A row is about those whose ids it holds, or failing that about those whom its parent is about.
    `rows` must list parents first.
    """
    found = defaultdict(list)
    for table, its_rows in rows.items():
        for row in its_rows:
            owners = [each for each in people if str(each) in repr(row)] or [
                owner
                for key in table.foreign_keys
                for parent, owner in found.get(key.column.table, ())
                if parent[key.column.name] == row[key.parent.name]
            ]
            found[table] += [(row, owner) for owner in owners]
    return {table: owned for table, owned in found.items() if owned}


class Exports:
    """A column counts as exported if changing it in someone's row changes their export."""

    def __init__(self, world):
        self._world = world
        self._unchanged = {}

    async def show(self, column, owned):
        stored = [row[column.name] for row, _owner in owned]
        for row, owner in sorted(owned, key=lambda each: not each[0][column.name]):
            if owner not in self._unchanged:
                self._unchanged[owner] = await self._export(owner)
            for value in _other_values(row[column.name], stored):
                # A value that the database or the export cannot take shows nothing either way.
                with suppress(_UnusableError):
                    if await self._export_with(column, value, row, owner) != self._unchanged[owner]:
                        return True
        return False

    async def _export_with(self, column, value, row, owner):
        changed = row | {column.name: value}
        try:
            await self._set(column, value, row)
        except Exception as error:
            raise _UnusableError from error
        try:
            return await self._export(owner)
        except Exception as error:
            raise _UnusableError from error
        finally:
            await self._set(column, row[column.name], changed)

    async def _set(self, column, value, row):
        key = {each.name: row[each.name] for each in column.table.primary_key}
        await self._world.execute(update(column.table).filter_by(**key).values({column: value}))

    async def _export(self, owner):
        parts = service.export(self._world.ctx, self._world.client.stores, owner, 1, 0)
        return [part.files async for part in parts]


def left_behind(owned, after):
    """The columns that are not emptied in these rows, given the rows `after` everyone deleted."""
    left = set()
    for table, pairs in owned.items():
        names = [column.name for column in table.primary_key]
        before = {tuple(row[name] for name in names): row for row, _owner in pairs}
        stayed = [row for row in after[table] if tuple(row[name] for name in names) in before]
        for column in table.columns if stayed else ():
            # A column that was empty all along has not been shown to be erased.
            was_used = any(row[column.name] is not None for row in before.values())
            if not was_used or any(row[column.name] is not None for row in stayed):
                left.add(str(column))
    return left


class _UnusableError(Exception):
    pass


def _other_values(value, stored):
    """Values near this one, and a few from other rows, which are more likely to be valid."""
    match value:
        case bool():
            near = [not value]
        case int() | float():
            near = [value + 1, value - 1]
        case datetime() | date():
            near = [value + timedelta(days=1)]
        case str():
            near = [value + "x"]
        case bytes():
            near = [value[:-1] + bytes([not value[-1]])] if value else []
        case list():
            near = [value[:-1] if value else [0]]
        case dict():
            near = [value | {"x": 1}]
        case _:
            near = []
    others = {repr(each): each for each in stored if each != value}
    return near + list(others.values())[:3]
