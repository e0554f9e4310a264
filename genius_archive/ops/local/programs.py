"""Finds the server programs, and downloads them where the machine has none."""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from genius_archive.ops.local.errors import LaunchError
from genius_archive.ops.local.home import default_folder, server_account
from genius_archive.ops.local.processes import as_account

OLDEST_POSTGRES = 14
DOWNLOADED_POSTGRES = 17
DOWNLOAD_SECONDS = 900
# Where systems put PostgreSQL's server programs without adding them to PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def postgres_folder(major: int | None = None) -> Path:
    """The folder of `postgres` and `initdb`. Existing data opens only under its own `major`."""
    for folder in installed_postgres_folders():
        found = postgres_major(folder)
        if found == major or (major is None and found >= OLDEST_POSTGRES):
            return folder
    version = major or DOWNLOADED_POSTGRES
    return download(f"postgresql-{version}", f"postgresql {version}.*", "DATABASE_URL")


def redis_program() -> Path:
    installed = shutil.which("redis-server") or shutil.which("valkey-server")
    if installed and not always_download():
        return Path(installed)
    return download("redis", "redis-server >=7", "REDIS_URL") / "redis-server"


def always_download() -> bool:
    return os.environ.get("GENIUS_ARCHIVE_SERVERS") == "download"


def installed_postgres_folders() -> Iterator[Path]:
    if always_download():
        return
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    for pattern in POSTGRES_FOLDERS:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def postgres_major(folder: Path) -> int:
    """The major version of the server in `folder`, or 0 if there is none that we can run."""
    command = [str(folder / "postgres"), "--version"]
    try:
        said = subprocess.check_output(command, text=True, cwd="/", **as_account(server_account()))
    except (OSError, subprocess.CalledProcessError):
        return 0
    version = re.search(r"\d+", said)
    return int(version[0]) if version else 0


def download(name: str, spec: str, variable: str) -> Path:
    """Install a conda-forge package once for every data folder, and return its `bin`."""
    store = Path(os.environ.get("GENIUS_ARCHIVE_PROGRAMS") or default_folder() / "programs")
    prefix = store.resolve() / name
    finished = prefix / ".complete"
    if not finished.exists():
        print(f"Downloading {name} from conda-forge into {prefix} (once) ...", file=sys.stderr)
        # A process of its own keeps the installer's threads and umask out of the caller.
        command = [sys.executable, "-m", __name__, spec, str(prefix)]
        done = subprocess.run(command, capture_output=True, text=True, umask=0o022, check=False)
        if not finished.exists():
            cause = done.stderr.strip() or f"exit code {done.returncode}"
            raise LaunchError(
                f"Could not download {name}: {cause}\nCheck the connection and run this again, "
                f"install it with your system's package manager, or set {variable}."
            )
    return prefix / "bin"


async def install(spec: str, prefix: Path) -> None:
    import rattler

    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "download.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (prefix / ".complete").exists():
            return
        shutil.rmtree(prefix, ignore_errors=True)
        cache = prefix.parent / "cache"
        records = await rattler.solve(
            [os.environ.get("GENIUS_ARCHIVE_CHANNEL") or "conda-forge"],
            [spec],
            gateway=rattler.Gateway(cache_dir=cache / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)
        (prefix / ".complete").touch()
        shutil.rmtree(cache)


if __name__ == "__main__":
    try:
        asyncio.run(asyncio.wait_for(install(sys.argv[1], Path(sys.argv[2])), DOWNLOAD_SECONDS))
    except Exception as failure:  # The installer's errors share no base class.
        sys.exit(str(failure) or type(failure).__name__)
