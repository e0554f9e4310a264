import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from genius_archive.ops.local.errors import LaunchError
from genius_archive.ops.local.home import Home
from genius_archive.ops.local.processes import Service


def test_each_installation_makes_one_private_secret(tmp_path):
    home = Home(tmp_path / "one")
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(lambda _: home.secret_key(), range(8)))
    assert len(key) >= 50
    assert key != Home(tmp_path / "two").secret_key()
    assert stat.S_IMODE((home.path / "secret-key").stat().st_mode) == 0o600


def test_sockets_fit_however_deep_the_folder_is():
    deep, other = (Home(Path("/srv", "long" * 40, name)) for name in "ab")
    assert len(os.fsencode(deep.postgres_sockets / ".s.PGSQL.5432")) <= 103
    assert deep.sockets != other.sockets


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LaunchError, match=r"Cannot write to the data folder .*file/data"):
        Home(tmp_path / "file" / "data").create()


def test_a_stranger_that_inherited_a_recorded_pid_is_not_taken_for_ours(tmp_path):
    service = Service(Home(tmp_path), "web")
    service.home.create()
    service.record.write_text(json.dumps({"pid": os.getpid(), "started": 1}))
    assert service.process() is None
