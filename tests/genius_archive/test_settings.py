"""Settings are read when a process starts, so these tests start processes."""

import json
import os
import secrets
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from genius_archive import environment
from genius_archive.ops.local.home import Home
from replay.cli import COMMANDS

PRODUCTION = {
    "GENIUS_ARCHIVE_URL": "https://archive.example.org",
    "SECRET_KEY": secrets.token_urlsafe(50),
    "DATABASE_URL": "postgresql://archive@localhost/archive",
    "REDIS_URL": "redis://localhost",
}
VISIT = """
import django, json
django.setup()
from django.test import Client
def visit(**headers):
    response = Client().get("/static/css/tokens.css", headers=headers)
    return [response.status_code, "Strict-Transport-Security" in response]
print(json.dumps([
    visit(Host="archive.example.org"),
    visit(**{"Host": "archive.example.org", "X-Forwarded-Proto": "https"}),
]))
"""


def python(*arguments, **variables):
    # The browser fixture sets this for its own process, and the deployment check objects to it.
    variables["DJANGO_ALLOW_ASYNC_UNSAFE"] = ""
    return subprocess.run(
        [sys.executable, *arguments],
        env={**os.environ, "DJANGO_SETTINGS_MODULE": "genius_archive.settings", **variables},
        cwd=settings.BASE_DIR,
        capture_output=True,
        text=True,
        check=False,
    )


def test_production_passes_the_deployment_checks_and_needs_no_data_folder(tmp_path):
    home = tmp_path / "home"
    check = ["manage.py", "check", "--deploy", "--fail-level=WARNING"]
    done = python(*check, **PRODUCTION, GENIUS_ARCHIVE_HOME=str(home), GENIUS_ARCHIVE_DEBUG="1")
    assert "no issues (0 silenced)" in done.stdout, done.stderr
    assert not home.exists()


def test_production_serves_its_static_files_over_https_only():
    done = python("-c", VISIT, **PRODUCTION)
    assert json.loads(done.stdout) == [[301, False], [200, True]]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SECRET_KEY", ""),
        ("SECRET_KEY", "hunter2"),
        ("DATABASE_URL", ""),
        ("DATABASE_URL", "sqlite:///hunter2"),
        ("REDIS_URL", "amqp://hunter2"),
        ("GENIUS_ARCHIVE_URL", "archive.example.org"),
    ],
)
def test_a_missing_or_wrong_variable_is_named_without_its_value(name, value):
    done = python("manage.py", "check", **{**PRODUCTION, name: value})
    assert (done.returncode, done.stderr.startswith(f"error: {name} must")) == (1, True)
    assert "hunter2" not in done.stderr


def test_a_database_that_does_not_answer_gets_a_message(tmp_path):
    nowhere = {**PRODUCTION, "DATABASE_URL": Home(tmp_path).database_url()}
    done = python("manage.py", "backup", tmp_path / "backup.zip", **nowhere)
    assert (done.returncode, done.stderr.startswith("error: Cannot use the database")) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_mail_address_becomes_djangos_settings(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://me%40example.org:p%2Fw@mail.example.org")
    mail = environment.mail(environment.address("EMAIL_URL", ("smtp+tls",)))
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"], mail["EMAIL_USE_SSL"]) == (587, True, False)


@pytest.mark.parametrize("value", ["-1", "two", "0"])
def test_a_number_out_of_range_is_refused(monkeypatch, value):
    monkeypatch.setenv("JOBS_LEASE_SECONDS", value)
    with pytest.raises(ImproperlyConfigured, match="JOBS_LEASE_SECONDS must be a whole number"):
        environment.whole_number("JOBS_LEASE_SECONDS", 20, least=1)


def test_the_engines_commands_load_no_django_and_touch_no_data_folder(tmp_path):
    script = (
        "import sys; from genius_archive.ops.cli import main; main(['games']);"
        "assert not {'django', 'celery', 'psycopg'} & set(sys.modules)"
    )
    done = python("-c", script, GENIUS_ARCHIVE_HOME=str(tmp_path / "home"))
    assert (done.returncode, "status-exchange" in done.stdout) == (0, True), done.stderr
    assert list(tmp_path.iterdir()) == []


def test_help_lists_the_engine_the_launcher_and_django():
    words = python("manage.py", "help").stdout.split()
    assert {*COMMANDS, "verify", "up", "backup", "createsuperuser"} <= set(words)


@pytest.mark.parametrize(("cores", "processes"), [(1, 2), (64, 4)])
def test_a_worker_has_two_to_four_processes_whatever_the_machine(cores, processes):
    script = (
        f"import os; os.cpu_count = lambda: {cores}; from genius_archive.celery import app;"
        "print(app.conf.worker_concurrency)"
    )
    assert python("-c", script, WORKER_CONCURRENCY="").stdout == f"{processes}\n"


def test_time_zones_load_on_a_machine_that_has_none():
    script = (
        "import datetime, zoneinfo; assert not zoneinfo.TZPATH;"
        "print(datetime.datetime(2014, 1, 11, tzinfo=zoneinfo.ZoneInfo('Asia/Seoul')).utcoffset())"
    )
    assert python("-c", script, PYTHONTZPATH="").stdout == "9:00:00\n"


# Output that fits in a buffer, that does not, that ends by SystemExit, and the engine's.
@pytest.mark.parametrize("command", ["version", "diffsettings --all", "up --help", "games"])
def test_a_reader_that_stops_early_causes_no_traceback(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = subprocess.run(
            [sys.executable, settings.BASE_DIR / "manage.py", *command.split()],
            env={**os.environ, "PYTHONUNBUFFERED": ""},
            stdout=pipe,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (done.returncode, done.stderr) == (141, b"")
