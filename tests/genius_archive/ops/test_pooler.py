"""The site behind a real PgBouncer in transaction mode."""

import subprocess
import sys
from contextlib import ExitStack
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from api.export.tables import TABLES
from genius_archive.accounts.models import User
from genius_archive.ops.local.home import DATABASE, Home, server_account
from jobs import queue
from tests.api.support import Api
from tests.support.accounts import PASSWORD, make_user
from tests.support.servers import child_environment

CONFIGURATION = """
[databases]
* = host={home.postgres_sockets} user={user}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
; Each transaction gets another server connection, as it would under load.
server_round_robin = 1
"""


@pytest.fixture
def pooled(transactional_db, program, serve, free_port):
    """The DATABASE_URL of the test's database, through the pooler."""
    home = Home.from_environment()
    file = home.path / "pgbouncer.ini"
    file.write_text(CONFIGURATION.format(home=home, user=DATABASE, port=free_port))
    file.chmod(0o644)
    serve("pgbouncer", [program("pgbouncer"), file], free_port, account=server_account())
    url = f"postgresql://{DATABASE}@127.0.0.1:{free_port}/{connection.settings_dict['NAME']}"
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(psycopg.connect(url)).execute("SELECT 1")
    return url


def test_signing_in_and_every_export_work(pooled, gunicorn):
    call_command("load_content")
    make_user("jinho")
    site, cookies = f"http://127.0.0.1:{gunicorn(DATABASE_URL=pooled)}", CookieJar()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))

    def read(path, **form):
        with browser.open(site + path, urlencode(form).encode() or None) as response:
            return response.read()

    read("/accounts/login/")
    token = next(cookie.value for cookie in cookies if cookie.name == "csrftoken")
    read("/accounts/login/", login="jinho", password=PASSWORD, csrfmiddlewaretoken=token)
    assert b"jinho@example.org" in read("/accounts/")
    for table in TABLES:
        assert read(f"/api/v1/export/{table}.csv") == Api().download(f"{table}.csv"), table
    assert read("/api/v1/export/moves.csv").count(b"\n") > 100


def test_jobs_and_backups_work(pooled, start_worker, tmp_path):
    def manage(*arguments):
        command = [sys.executable, "manage.py", *arguments]
        subprocess.run(command, env=child_environment(DATABASE_URL=pooled), check=True)

    payload = {"number": 7, "folder": str(tmp_path)}
    job = queue.submit(kind="square", payload=payload, requested_by=make_user("jinho"))
    worker = start_worker(DATABASE_URL=pooled)
    assert worker.wait(job).result == 49
    worker.stop()

    manage("backup", tmp_path / "backup.zip")
    make_user("newcomer")
    manage("restore", tmp_path / "backup.zip", "--replace")
    assert User.objects.get().username == "jinho"
