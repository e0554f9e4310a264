"""The whole database as one zip file: a manifest, and each table in PostgreSQL's COPY format.

The schema is not stored. It is rebuilt from the migrations that the manifest names, so a backup
needs no `pg_dump` of the right version, holds nothing that runs, and opens in later releases.
Tables that something else keeps in the same schema are neither backed up nor touched.
"""

import json
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from psycopg import sql

FORMAT = 1
MANIFEST = "manifest.json"
BLOCK_BYTES = 1 << 16

TABLES = """
    SELECT table_name, array_agg(column_name::text ORDER BY ordinal_position)
    FROM information_schema.columns JOIN information_schema.tables
        USING (table_schema, table_name)
    WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' AND is_generated = 'NEVER'
    GROUP BY table_name ORDER BY table_name
"""
SEQUENCES = """
    SELECT sequencename, last_value, relname FROM pg_sequences
    JOIN pg_depend ON objid = to_regclass(quote_ident(sequencename)) AND deptype IN ('a', 'i')
    JOIN pg_class ON pg_class.oid = refobjid
    WHERE schemaname = current_schema()
"""
TRIGGER_FUNCTIONS = """
    SELECT DISTINCT proname FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
    WHERE NOT tgisinternal AND pronamespace = current_schema()::regnamespace
        AND tgrelid = ANY(%(tables)s::regclass[])
"""
_KEYS_INTO = """
    SELECT nspname, relname, conname, pg_get_constraintdef(pg_constraint.oid)
    FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
        JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE confrelid = ANY(%(tables)s::regclass[]) AND conrelid <> ALL(%(tables)s::regclass[])
        AND conparentid = 0
"""


class BackupError(Exception):
    pass


def foreign_tables() -> list[str]:
    own = _own_tables()
    return [table for table, _ in run(TABLES) if table not in own]


def _own_tables() -> dict[str, list[str]]:
    """With their columns."""
    tables = dict(run(TABLES).fetchall())
    names = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    if "django_content_type" in tables:
        # The database may be of another release, with models that this one lacks.
        listed = run("SELECT app_label, model FROM django_content_type")
        names |= {f"{app}_{model}" for app, model in listed}
    names.add(MigrationRecorder.Migration._meta.db_table)
    return {table: columns for table, columns in tables.items() if table in names}


def _sequences(tables: dict[str, list[str]]) -> dict[str, int | None]:
    return {name: value for name, value, table in run(SEQUENCES) if table in tables}


def back_up(*, path: Path) -> int:
    """Write one consistent snapshot, while the site runs, and return its number of rows."""
    if path.exists():
        raise BackupError(f"{path} already exists. Choose another name.")
    try:
        # Made readable by its owner alone, and given its name only once it is whole.
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                rows = write_snapshot(archive)
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    return rows


@transaction.atomic(durable=True)
def write_snapshot(archive: zipfile.ZipFile) -> int:
    run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    tables = _own_tables()
    rows = 0
    for table, columns in tables.items():
        cursor = driver().cursor()
        with (
            archive.open(f"{table}.copy", "w", force_zip64=True) as member,
            cursor.copy(copy_statement(table, columns, "TO STDOUT")) as copy,
        ):
            for block in copy:
                member.write(block)
        rows += cursor.rowcount
    manifest = {
        "format": FORMAT,
        "made": timezone.now().isoformat(),
        "migrations": sorted(MigrationRecorder(connection).applied_migrations()),
        "tables": tables,
        "sequences": {name: value for name, value in _sequences(tables).items() if value},
    }
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return rows


def restore(
    *, path: Path, replace: bool = False, tell: Callable[[str], object] | None = None
) -> int:
    """Make the database what the backup holds, or change nothing. Returns the number of rows.

    `tell` is given a sentence on each table of the backup that is not the archive's.
    """
    try:
        with zipfile.ZipFile(path) as archive, transaction.atomic(durable=True):
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] != FORMAT:
                raise BackupError(f"{path} was made by a newer release. Upgrade first.")
            foreign, keys = foreign_tables(), _detach_keys()
            drop_everything(allowed=replace)
            migrate_to([(app, name) for app, name in manifest["migrations"]])
            # Some backups hold every table of their schema, and no way to create the foreign ones.
            built = {table for table, _ in run(TABLES)}.difference(foreign)
            own = {name: columns for name, columns in manifest["tables"].items() if name in built}
            rows = load_rows(archive, {**manifest, "tables": own})
            call_command("migrate", verbosity=0)
            for statement in keys:
                driver().execute(statement)
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise BackupError(f"{path} is damaged, or is not a backup ({error}).") from error
    except (DatabaseError, psycopg.Error) as error:
        raise BackupError(f"The database refused {path}: {error}") from error
    for table in sorted(manifest["tables"].keys() - own.keys()):
        if tell:
            tell(f"Not restored, since it is not the archive's: {table}.copy in {path}.")
    return rows


def _detach_keys() -> list[sql.Composed]:
    """Drop other tables' foreign keys into ours, and return the statements that put them back."""
    statements = []
    for *names, definition in driver().execute(_KEYS_INTO, {"tables": list(_own_tables())}):
        run("ALTER TABLE {}.{} DROP CONSTRAINT {}", *names)
        add = sql.SQL("ALTER TABLE {}.{} ADD CONSTRAINT {} ").format(*map(sql.Identifier, names))
        statements.append(add + sql.SQL(definition))
    return statements


def drop_everything(*, allowed: bool) -> None:
    tables = list(_own_tables())
    if tables and not allowed:
        raise BackupError("The database is not empty. Add --replace to discard what it holds.")
    functions = driver().execute(TRIGGER_FUNCTIONS, {"tables": tables}).fetchall()
    # No CASCADE, which would silently take somebody's views with it.
    try:
        if tables:
            run("DROP TABLE " + ", ".join(["{}"] * len(tables)), *tables)
        for (function,) in functions:
            run("DROP FUNCTION {}()", function)
    except psycopg.errors.DependentObjectsStillExist as error:
        raise BackupError(
            f"Restoring would destroy what is not the archive's: {error.diag.message_detail}. "
            "Drop it first, or restore into another database."
        ) from error


def migrate_to(migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := [".".join(key) for key in migrations if key not in graph.nodes]:
        raise BackupError(f"This backup needs a newer release, with the migration {unknown[0]}.")
    in_order = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    plan = [step for step in in_order if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan=plan)


def load_rows(archive: zipfile.ZipFile, manifest: dict[str, Any]) -> int:
    tables: dict[str, list[str]] = manifest["tables"]
    run("SET CONSTRAINTS ALL IMMEDIATE")
    for table in tables:
        # Triggers guard changes, such as a vote after the close. These rows are history.
        run("ALTER TABLE {} DISABLE TRIGGER USER", table)
    if tables:
        # Together, or each would empty again every table that refers to it.
        run("TRUNCATE " + ", ".join(["{}"] * len(tables)) + " CASCADE", *tables)
    run("SET CONSTRAINTS ALL DEFERRED")
    rows = 0
    for table, columns in tables.items():
        cursor = driver().cursor()
        with (
            archive.open(f"{table}.copy") as member,
            cursor.copy(copy_statement(table, columns, "FROM STDIN")) as copy,
        ):
            while block := member.read(BLOCK_BYTES):
                copy.write(block)
        rows += cursor.rowcount
    run("SET CONSTRAINTS ALL IMMEDIATE")
    for table in tables:
        run("ALTER TABLE {} ENABLE TRIGGER USER", table)
    for sequence in _sequences(tables).keys() & manifest["sequences"].keys():
        value = manifest["sequences"][sequence]
        driver().execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])
    return rows


def driver() -> psycopg.Connection[Any]:
    connection.ensure_connection()
    raw: psycopg.Connection[Any] = connection.connection
    return raw


def run(statement: str, *names: str) -> psycopg.Cursor[Any]:
    return driver().execute(sql.SQL(statement).format(*map(sql.Identifier, names)))


def copy_statement(table: str, columns: list[str], direction: str) -> sql.Composed:
    listed = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {}").format(sql.Identifier(table), listed, sql.SQL(direction))
