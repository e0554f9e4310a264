import json
import stat
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from genius_archive.accounts.models import User
from genius_archive.ops import backups
from jobs import queue
from tests.support.accounts import make_user

AWKWARD = 'tab\t line\n back\\slash \\N "quoted" 가넷 💎'


def every_row():
    with connection.cursor() as cursor:
        rows = {}
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT t::text FROM "{table}" t ORDER BY 1')
            rows[table] = cursor.fetchall()
    return rows


def triggers_and_constraints():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT tgname, tgenabled FROM pg_trigger WHERE NOT tgisinternal "
            "UNION SELECT conname, contype FROM pg_constraint"
        )
        return set(cursor.fetchall())


def altered(path, name, change):
    copy = path.with_name("altered.zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.namelist():
            content = source.read(member)
            target.writestr(member, change(content) if member == name else content)
    return copy


@pytest.fixture
def backup(transactional_db, tmp_path):
    queue.submit(kind="square", payload={"text": AWKWARD}, requested_by=make_user("가넷"))
    path = tmp_path / "backup.zip"
    call_command("backup", path)
    return path


def test_backup_wipe_and_restore_give_identical_rows(transactional_db, tmp_path, request):
    # Should the restore fail, later tests still need their tables.
    request.addfinalizer(lambda: call_command("migrate", verbosity=0))
    call_command("load_content")
    last = make_user("가넷", first_name=AWKWARD)
    rows, guards = every_row(), triggers_and_constraints()
    assert len(rows["archive_episode"]) >= 2
    call_command("backup", tmp_path / "backup.zip")

    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert every_row() == {}

    call_command("restore", tmp_path / "backup.zip")
    assert every_row() == rows
    assert triggers_and_constraints() == guards
    assert make_user("next").pk == last.pk + 1


def test_restoring_over_data_must_be_asked_for(backup):
    make_user("newcomer")
    with pytest.raises(CommandError, match="Add --replace"):
        call_command("restore", backup)
    assert User.objects.count() == 2
    call_command("restore", backup, "--replace")
    assert User.objects.get().username == "가넷"


def test_a_backup_from_an_older_schema_is_brought_up_to_date(transactional_db, tmp_path, request):
    request.addfinalizer(lambda: call_command("migrate", verbosity=0))
    make_user("가넷")
    call_command("migrate", "sessions", "zero", verbosity=0)
    call_command("backup", tmp_path / "old.zip")
    call_command("restore", tmp_path / "old.zip", "--replace")
    assert every_row()["django_session"] == []
    assert User.objects.get().username == "가넷"


def test_a_backup_is_private_and_never_overwritten(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command("backup", backup.parent / "nowhere" / "backup.zip")


def test_a_restore_that_fails_changes_nothing(backup):
    make_user("newcomer")
    rows = every_row()

    def refused(path, words):
        with pytest.raises(CommandError, match=words):
            call_command("restore", path, "--replace")
        assert every_row() == rows

    def from_the_future(content):
        return json.dumps({**json.loads(content), "migrations": [["jobs", "9999_later"]]})

    refused(altered(backup, backups.MANIFEST, from_the_future), "needs a newer release")
    refused(altered(backup, "accounts_user.copy", lambda _: b""), "foreign key")
    backup.write_bytes(backup.read_bytes()[:500])
    refused(backup, "damaged, or is not a backup")
    refused(backup.with_name("absent.zip"), "Cannot read")


@pytest.fixture
def sql(transactional_db):
    def execute(statement):
        with connection.cursor() as cursor:
            cursor.execute(statement)
            return cursor.description and cursor.fetchall()

    yield execute
    execute('DROP VIEW IF EXISTS fans; DROP TABLE IF EXISTS "Prize draw", archive_later')


PRIZES = """
    CREATE TABLE "Prize draw" (id serial, winner bigint CONSTRAINT won REFERENCES accounts_user);
    INSERT INTO "Prize draw" (winner) SELECT max(id) FROM accounts_user
"""


def test_a_foreign_table_is_named_left_out_and_left_whole(sql, tmp_path, capsys):
    make_user("가넷")
    sql(PRIZES)
    rows, guards = every_row(), triggers_and_constraints()
    call_command("backup", tmp_path / "backup.zip")
    assert "not the archive's: Prize draw." in capsys.readouterr().err
    call_command("restore", tmp_path / "backup.zip", "--replace")
    assert "Left as they were: Prize draw." in capsys.readouterr().out
    assert (every_row(), triggers_and_constraints()) == (rows, guards)


@pytest.mark.parametrize("still_there", [False, True])
def test_a_backup_that_holds_a_foreign_table_restores_without_it(backup, sql, capsys, still_there):
    def with_prizes(content):
        manifest = json.loads(content)
        manifest["tables"]["Prize draw"] = ["id", "winner"]
        manifest["sequences"]["Prize draw_id_seq"] = 7
        return json.dumps(manifest)

    path = altered(backup, backups.MANIFEST, with_prizes)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("Prize draw.copy", "7\t\\N\n")
    if still_there:
        sql(PRIZES)
    rows = every_row()
    make_user("newcomer")
    call_command("restore", path, "--replace")
    assert "Prize draw.copy" in capsys.readouterr().err
    assert every_row() == rows


def test_a_restore_that_would_break_what_is_foreign_names_it_and_changes_nothing(backup, sql):
    make_user("newcomer")
    sql(f"{PRIZES}; CREATE VIEW fans AS SELECT username FROM accounts_user")
    with pytest.raises(CommandError, match="view fans depends on table accounts_user"):
        call_command("restore", backup, "--replace")
    sql("DROP VIEW fans")
    with pytest.raises(CommandError, match='"Prize draw" violates foreign key constraint "won"'):
        call_command("restore", backup, "--replace")
    assert User.objects.count() == 2


def test_going_back_to_a_backup_drops_a_later_releases_tables(backup, sql):
    sql("CREATE TABLE archive_later (author bigint REFERENCES accounts_user)")
    sql("INSERT INTO django_content_type (app_label, model) VALUES ('archive', 'later')")
    call_command("restore", backup, "--replace")
    assert "archive_later" not in every_row()
