"""This version offers all that each release did, and the checks notice when it does not."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from django.conf import settings

from api.schema.breaks import breaks as schema_breaks
from api.schema.writing import generate
from tests.compatibility import interface
from tests.compatibility.stored import RELEASES, migration_digests

each = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)


def stored(release, name):
    return json.loads((release / f"{name}.json").read_text())


@each
def test_released_names_flags_and_routes_still_work(release):
    assert interface.breaks(stored(release, "interface")) == []


@each
def test_the_released_api_still_works(release):
    assert schema_breaks(stored(release, "openapi"), generate()) == []


@each
def test_no_released_migration_has_been_edited(release):
    present, released = migration_digests(), stored(release, "notes")["migrations"]
    assert [name for name, digest in released.items() if present.get(name) != digest] == []


def test_deleting_a_function_or_a_flag_or_editing_a_migration_fails(tmp_path):
    for name in (*interface.PACKAGES, "benchmarks", "fixtures", "scripts", "tests"):
        shutil.copytree(settings.BASE_DIR / name, tmp_path / name)
    shutil.copy(settings.BASE_DIR / "pyproject.toml", tmp_path)
    for file, old, new in (
        ("jobs/kinds.py", "def seeded_chunks(", "def _seeded_chunks("),
        ("tests/support/sample_jobs/tasks.py", "seeded_chunks", "_seeded_chunks"),
        ("replay/cli/questions.py", '"--assume"', '"--suppose"'),
        ("jobs/migrations/0001_initial.py", "max_length=60", "max_length=61"),
    ):
        text = (tmp_path / file).read_text()
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new))
    for path in tmp_path.glob("disputes/**/*.py"):
        path.write_text(path.read_text().replace("seeded_chunks", "_seeded_chunks"))

    command = [sys.executable, "-m", "pytest", "-vv", "tests/compatibility/test_interface.py"]
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    run = subprocess.run(
        [*command, "-k", "_released_"], cwd=tmp_path, env=plain, capture_output=True, text=True
    )
    assert run.returncode == 1
    for fault in ("kinds:seeded_chunks is gone", "odds --assume is gone", "'jobs.0001_initial'"):
        assert fault in run.stdout


def released(record, line=None, *, strict=False): ...


@pytest.mark.parametrize(
    ("later", "fault"),
    [
        (lambda record, line=None, *, strict=False, more=1: ..., None),
        (lambda record=None, line=None, strict=False: ..., None),
        (lambda record, line=None: ..., "no longer takes strict"),
        (lambda text, line=None, *, strict=False: ..., "no longer takes record"),
        (lambda record, /, line=None, *, strict=False: ..., "no longer takes record"),
        (lambda record, *, line=None, strict=False: ..., "no longer takes line in place 2"),
        (lambda record, line, *, strict=False: ..., "now requires line"),
        (lambda record, line=None, *, strict=False, more: ..., "now requires more"),
        (lambda record, line=None, *, strict=True: ..., "has another default for strict"),
    ],
)
def test_a_signature_may_only_widen(later, fault, monkeypatch):
    monkeypatch.setattr("replay.describe.example", later, raising=False)
    name = "replay.describe:example"
    found = list(interface.python_breaks({name: interface._signature(released)}))
    assert found[:1] == ([f"{name} {fault}"] if fault else [])


def flag(values=None, required=False, choices=None):
    return {"values": values, "required": required, "choices": choices}


@pytest.mark.parametrize(
    ("later", "faults"),
    [
        ({"go --in": flag(choices=["a", "b", "c"]), "go --new": flag()}, []),
        ({"go --in": flag(choices=["a"])}, ["go --in accepts less"]),
        ({"go --in": flag(values=0)}, ["go --in takes another number of values"]),
        ({"go --in": flag(), "go #1": flag(required=True)}, ["go #1 is now required"]),
    ],
)
def test_a_flag_may_only_widen(later, faults):
    before = {"go": None, "go --in": flag(choices=["a", "b"])}
    assert list(interface.flag_breaks(before, {"go": None} | later)) == faults
